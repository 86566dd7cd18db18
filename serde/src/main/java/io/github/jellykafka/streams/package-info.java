/** Kafka Streams support: configuration, output with per-partition state, time and functions. */
@NullMarked
package io.github.jellykafka.streams;

import org.jspecify.annotations.NullMarked;
