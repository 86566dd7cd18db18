package io.github.jellykafka.serde;

import io.github.jellykafka.codec.internal.records.RecordKind;
import java.util.concurrent.atomic.LongAdder;

/** Totals for the JVM. They are static because Streams makes serdes freely and closes none. */
final class SerdeMetrics {
  private static final JmxMetrics WRITER = JmxMetrics.register("serde", "serializer");
  private static final JmxMetrics READER = JmxMetrics.register("serde", "deserializer");

  static final SerdeMetrics WRITES = new SerdeMetrics(WRITER);
  static final SerdeMetrics READS = new SerdeMetrics(READER);
  static final LongAdder TABLE_CHANGES = WRITER.counter("table-changes-total");
  static final LongAdder TABLE_BYTES = WRITER.counter("table-bytes-total");
  static final LongAdder STORE_FAILURES = WRITER.counter("table-store-failures-total");
  static final LongAdder REPAIRS = WRITER.counter("table-repairs-total");
  static final LongAdder RISKS = WRITER.counter("table-risks-total");
  static final LongAdder FETCHES = READER.counter("table-fetches-total");
  static final LongAdder FETCH_FAILURES = READER.counter("table-fetch-failures-total");

  final LongAdder failures;
  private final LongAdder statements;
  private final LongAdder bytes;
  private final LongAdder standalone;
  private final LongAdder keyFrames;
  private final LongAdder dependent;

  private SerdeMetrics(JmxMetrics metrics) {
    failures = metrics.counter("failures-total");
    statements = metrics.counter("statements-total");
    bytes = metrics.counter("bytes-total");
    standalone = metrics.counter("standalone-records-total");
    keyFrames = metrics.counter("key-frame-records-total");
    dependent = metrics.counter("dependent-records-total");
  }

  void record(RecordKind kind, int statementCount, int byteCount) {
    statements.add(statementCount);
    bytes.add(byteCount);
    if (kind == RecordKind.DEPENDENT) {
      dependent.increment();
    } else {
      (kind == RecordKind.KEY_FRAME ? keyFrames : standalone).increment();
    }
  }
}
