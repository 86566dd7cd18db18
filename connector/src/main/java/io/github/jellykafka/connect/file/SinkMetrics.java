package io.github.jellykafka.connect.file;

import io.github.jellykafka.serde.JmxMetrics;
import java.util.concurrent.atomic.LongAdder;

/** What a sink task shows over JMX. */
final class SinkMetrics implements AutoCloseable {
  final LongAdder files;
  final LongAdder recordsRepeated;
  final LongAdder recordsRefused;

  private final JmxMetrics jmx;
  private final LongAdder bytes;
  private final LongAdder records;
  private final LongAdder statements;

  SinkMetrics(TaskIdentity task) {
    jmx = JmxMetrics.register("file-sink", task.name());
    files = jmx.counter("files-written");
    recordsRepeated = jmx.counter("records-repeated");
    recordsRefused = jmx.counter("records-refused");
    bytes = jmx.counter("bytes-written");
    records = jmx.counter("records-written");
    statements = jmx.counter("statements-written");
  }

  void published(StagedFile file) {
    files.increment();
    bytes.add(file.bytes());
    records.add(file.records());
    statements.add(file.statements());
  }

  @Override
  public void close() {
    jmx.close();
  }
}
