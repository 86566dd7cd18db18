package io.github.jellykafka.serde;

import io.github.jellykafka.codec.RdfBatch;
import java.util.ArrayList;
import java.util.List;

/** Records that were lately sent, kept until there are enough to learn from. Thread-safe. */
final class Sample {
  /** Larger records gain next to nothing from shared tables, and would hold much memory. */
  private static final int LARGEST_STATEMENTS = 4096;

  private static final int LARGEST_BYTES = 128 << 10;

  private static final int LEAST_RECORDS = 4;
  private static final int ENOUGH_RECORDS = 256;
  private static final int ENOUGH_BYTES = 128 << 10;

  final long opened;
  private final int enoughStatements;
  private final int stride;
  private List<RdfBatch> batches = new ArrayList<>();
  private int seen;
  private int statements;
  private int bytes;
  private boolean closed;

  /** Takes one in {@code stride} records, until it has about this many statements. */
  Sample(long opened, int enoughStatements, int stride) {
    this.opened = opened;
    this.enoughStatements = enoughStatements;
    this.stride = stride;
  }

  static boolean suits(RdfBatch batch, int recordBytes) {
    return batch.size() > 0 && batch.size() <= LARGEST_STATEMENTS && recordBytes <= LARGEST_BYTES;
  }

  /** Returns the whole sample, once, when this record completes it; until then an empty list. */
  synchronized List<RdfBatch> offer(RdfBatch batch, int recordBytes) {
    // Records often take turns in a fixed cycle, so the stride is only an average.
    if (closed || Math.floorMod((seen++ * 0x9E3779B9) >> 16, stride) != 0) {
      return List.of();
    }
    batches.add(batch);
    statements += batch.size();
    bytes += recordBytes;
    boolean enough =
        statements >= enoughStatements || bytes >= ENOUGH_BYTES || batches.size() >= ENOUGH_RECORDS;
    return enough && batches.size() >= LEAST_RECORDS ? close() : List.of();
  }

  synchronized List<RdfBatch> close() {
    List<RdfBatch> all = batches;
    batches = List.of();
    closed = true;
    return all;
  }

  synchronized boolean closed() {
    return closed;
  }
}
