/**
 * The values of Kafka records, as docs/record-format.md specifies them, and the learning of shared
 * tables.
 */
@NullMarked
package io.github.jellykafka.codec.internal.records;

import org.jspecify.annotations.NullMarked;
