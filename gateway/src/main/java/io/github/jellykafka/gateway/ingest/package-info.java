/** Carries what clients publish to Kafka, and the acknowledgements back. */
@NullMarked
package io.github.jellykafka.gateway.ingest;

import org.jspecify.annotations.NullMarked;
