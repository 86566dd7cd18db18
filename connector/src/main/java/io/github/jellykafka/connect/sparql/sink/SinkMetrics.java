package io.github.jellykafka.connect.sparql.sink;

import java.util.Map;
import java.util.concurrent.atomic.LongAdder;

/** What a sink task has done. */
final class SinkMetrics {
  private final LongAdder records = new LongAdder();
  private final LongAdder statements = new LongAdder();
  private final LongAdder requests = new LongAdder();
  private final LongAdder bytes = new LongAdder();
  private final LongAdder retries = new LongAdder();
  private final LongAdder splits = new LongAdder();
  private final LongAdder setAside = new LongAdder();

  SinkMetrics(Map<String, String> settings, Backlog backlog) {}

  void written(Change change) {
    records.increment();
    change.steps().forEach(step -> statements.add(step.statements()));
  }

  void requested(long size) {
    requests.increment();
    bytes.add(size);
  }

  void retried() {
    retries.increment();
  }

  void split() {
    splits.increment();
  }

  void setAside() {
    setAside.increment();
  }

  void close() {}
}
