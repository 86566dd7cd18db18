/** Our serde and its peers behind one interface. */
@NullMarked
package io.github.jellykafka.benchmarks.formats;

import org.jspecify.annotations.NullMarked;
