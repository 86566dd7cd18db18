/** Suites that run the connectors in a real worker. */
@NullMarked
package io.github.jellykafka.benchmarks.connect;

import org.jspecify.annotations.NullMarked;
