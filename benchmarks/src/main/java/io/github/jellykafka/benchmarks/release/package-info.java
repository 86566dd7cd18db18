/** The last version that held every batch as Jena nodes, as a contender. */
@NullMarked
package io.github.jellykafka.benchmarks.release;

import org.jspecify.annotations.NullMarked;
