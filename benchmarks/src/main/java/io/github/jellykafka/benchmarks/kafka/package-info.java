/** Suites that send records through a real broker. */
@NullMarked
package io.github.jellykafka.benchmarks.kafka;

import org.jspecify.annotations.NullMarked;
