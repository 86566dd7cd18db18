package io.github.jellykafka.benchmarks.formats;

import io.github.jellykafka.codec.RdfBatch;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The formats that are compared. */
public enum Contender {
  BATCHES("jelly-kafka, shared tables, on batches"),
  SHARED("jelly-kafka, shared tables"),
  NO_PREFIX("jelly-kafka, shared, no prefix table"),
  SMALL_TABLE("jelly-kafka, shared, 256 names"),
  STANDALONE("jelly-kafka, standalone"),
  RUNNING("Jelly-JVM, running"),
  PER_RECORD("Jelly-JVM, per record"),
  PROTOBUF("Jena Protobuf"),
  THRIFT("Jena Thrift"),
  NQUADS("Jena N-Quads");

  /** Those that write from Jena quads and read into them. */
  public static final List<Contender> ON_QUADS =
      Stream.of(values()).filter(it -> it != BATCHES).toList();

  /** Statements in a row that a sample takes, so that it keeps the data's locality. */
  private static final int SAMPLE_BLOCK = 1_000;

  private final String label;

  Contender(String label) {
    this.label = label;
  }

  /** Whether this is one of Jena's formats, which are slow and keep no state between records. */
  public boolean isJena() {
    return this == PROTOBUF || this == THRIFT || this == NQUADS;
  }

  /** Whether a record's bytes depend on the records before it. */
  public boolean keepsState() {
    return !isJena() && this != STANDALONE && this != PER_RECORD;
  }

  /** What this contender is timed on: all records, or one block in so many for Jena's formats. */
  public List<RdfBatch> share(List<RdfBatch> records, int oneIn) {
    if (!isJena()) {
      return records;
    }
    int block = Math.max(1, SAMPLE_BLOCK / records.get(0).size());
    return IntStream.range(0, records.size())
        .filter(i -> i / block % oneIn == 0)
        .mapToObj(records::get)
        .toList();
  }

  @Override
  public String toString() {
    return label;
  }
}
