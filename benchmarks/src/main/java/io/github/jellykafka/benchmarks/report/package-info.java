/** Samples, and the tables, charts and verdicts that are made of them. */
@NullMarked
package io.github.jellykafka.benchmarks.report;

import org.jspecify.annotations.NullMarked;
