/** The filters and transforms, and what they cost. */
@NullMarked
package io.github.jellykafka.benchmarks.inflight;

import org.jspecify.annotations.NullMarked;
