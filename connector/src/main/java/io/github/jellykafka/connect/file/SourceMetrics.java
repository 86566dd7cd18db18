package io.github.jellykafka.connect.file;

import io.github.jellykafka.serde.JmxMetrics;
import java.util.concurrent.atomic.LongAdder;

/** What a source task shows over JMX. */
final class SourceMetrics implements AutoCloseable {
  final LongAdder filesPending;
  final LongAdder filesFinished;
  final LongAdder filesSetAside;
  final LongAdder finished;

  private final JmxMetrics jmx;
  private final LongAdder records;
  private final LongAdder statements;

  SourceMetrics(TaskIdentity task) {
    jmx = JmxMetrics.register("file-source", task.name());
    filesPending = jmx.counter("files-pending");
    filesFinished = jmx.counter("files-finished");
    filesSetAside = jmx.counter("files-set-aside");
    finished = jmx.counter("finished");
    records = jmx.counter("records-sent");
    statements = jmx.counter("statements-sent");
  }

  void acknowledged(long recordStatements) {
    records.increment();
    statements.add(recordStatements);
  }

  @Override
  public void close() {
    jmx.close();
  }
}
