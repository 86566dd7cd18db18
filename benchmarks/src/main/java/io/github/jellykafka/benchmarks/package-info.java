/** The benchmark command, and what its suites have in common. */
@NullMarked
package io.github.jellykafka.benchmarks;

import org.jspecify.annotations.NullMarked;
