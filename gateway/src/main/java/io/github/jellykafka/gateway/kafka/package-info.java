/** Reads topics, at their end and from any position. */
@NullMarked
package io.github.jellykafka.gateway.kafka;

import org.jspecify.annotations.NullMarked;
