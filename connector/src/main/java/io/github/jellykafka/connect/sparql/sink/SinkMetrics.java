package io.github.jellykafka.connect.sparql.sink;

import io.github.jellykafka.serde.JmxMetrics;
import java.util.concurrent.atomic.LongAdder;

/** What a sink task has done, over JMX. */
final class SinkMetrics {
  private final JmxMetrics bean;
  final LongAdder recordsReceived;
  final LongAdder recordsWritten;
  final LongAdder recordsSetAside;
  final LongAdder statements;
  final LongAdder requests;
  final LongAdder bytes;
  final LongAdder retries;
  final LongAdder splits;

  SinkMetrics(String name) {
    bean = JmxMetrics.register("sparql-sink", name);
    recordsReceived = bean.counter("records-received-total");
    recordsWritten = bean.counter("records-written-total");
    recordsSetAside = bean.counter("records-set-aside-total");
    statements = bean.counter("statements-total");
    requests = bean.counter("requests-total");
    bytes = bean.counter("bytes-total");
    retries = bean.counter("retries-total");
    splits = bean.counter("splits-total");
  }

  void close() {
    bean.close();
  }
}
