/** The statements that are sent, and the checks that they arrive. */
@NullMarked
package io.github.jellykafka.benchmarks.data;

import org.jspecify.annotations.NullMarked;
