package io.github.jellykafka.connect.sparql.source;

import io.github.jellykafka.serde.JmxMetrics;
import java.util.concurrent.atomic.LongAdder;

/** What a source task has done, over JMX. */
final class SourceMetrics {
  private final JmxMetrics bean;
  final LongAdder readings;
  final LongAdder records;
  final LongAdder statements;
  final LongAdder requests;
  final LongAdder retries;

  SourceMetrics(String name) {
    bean = JmxMetrics.register("sparql-source", name);
    readings = bean.counter("readings-total");
    records = bean.counter("records-total");
    statements = bean.counter("statements-total");
    requests = bean.counter("requests-total");
    retries = bean.counter("retries-total");
  }

  void close() {
    bean.close();
  }
}
