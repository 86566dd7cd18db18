/** Kafka serializers and deserializers for RDF, and the shared tables behind them. */
@NullMarked
package io.github.jellykafka.serde;

import org.jspecify.annotations.NullMarked;
