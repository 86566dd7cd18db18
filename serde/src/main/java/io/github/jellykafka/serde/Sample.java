package io.github.jellykafka.serde;

import io.github.jellykafka.codec.RdfBatch;
import java.util.ArrayList;
import java.util.List;

/** Records that were lately sent, kept until there are enough to learn from. Thread-safe. */
final class Sample {
  /** A record, and the {@linkplain EntryAges period} in which it was sent. */
  record Sent(RdfBatch batch, long period) {}

  /** Larger records gain next to nothing from shared tables, and would hold much memory. */
  private static final int LARGEST_STATEMENTS = 4096;

  private static final int LARGEST_BYTES = 128 << 10;

  static final int LEAST_RECORDS = 4;
  private static final int ENOUGH_RECORDS = 256;
  private static final int ENOUGH_BYTES = 128 << 10;

  final long opened;
  private final int enoughStatements;
  private final int stride;
  private List<Sent> batches = new ArrayList<>();
  private int seen;
  private long offered;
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

  /** Records often take turns in a fixed cycle, so the stride is only an average. */
  static boolean isOneIn(int stride, int serial) {
    return Math.floorMod((serial * 0x9E3779B9) >> 16, stride) == 0;
  }

  /** Returns the whole sample, once, when this record completes it; until then an empty list. */
  synchronized List<Sent> offer(Sent record, int recordBytes) {
    offered += record.batch().size();
    if (closed || !isOneIn(stride, seen++)) {
      return List.of();
    }
    batches.add(record);
    statements += record.batch().size();
    bytes += recordBytes;
    boolean enough =
        statements >= enoughStatements || bytes >= ENOUGH_BYTES || batches.size() >= ENOUGH_RECORDS;
    return enough && batches.size() >= LEAST_RECORDS ? close() : List.of();
  }

  synchronized List<Sent> close() {
    List<Sent> all = batches;
    batches = List.of();
    closed = true;
    return all;
  }

  /** The statements a millisecond that it has been offered. */
  synchronized double pace(long now) {
    return (double) offered / Math.max(1, now - opened);
  }

  synchronized boolean closed() {
    return closed;
  }
}
