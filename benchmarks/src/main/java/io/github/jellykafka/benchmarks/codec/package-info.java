/** Suites that encode and decode in memory. */
@NullMarked
package io.github.jellykafka.benchmarks.codec;

import org.jspecify.annotations.NullMarked;
