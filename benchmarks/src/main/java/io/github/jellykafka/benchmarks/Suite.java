package io.github.jellykafka.benchmarks;

import io.github.jellykafka.benchmarks.report.Report;

/** Measurements that are run and reported together. */
@FunctionalInterface
public interface Suite {
  /** Measures, and throws if anything did not arrive as it was sent. */
  void run(Setting setting, Report report) throws Exception;
}
