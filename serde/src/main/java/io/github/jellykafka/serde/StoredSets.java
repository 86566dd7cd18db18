package io.github.jellykafka.serde;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalLong;

/**
 * Copies of the sets of tables that a writer has stored, from which it can mend the tables topic.
 * Records need a set long after the writer has moved on. Not thread-safe.
 */
final class StoredSets {
  /** Past this, the sets that have been out of use for longest are forgotten. */
  static final int MOST_BYTES = 16 << 20;

  @SuppressWarnings("ArrayRecordComponent") // Copies are never compared.
  private record Copy(byte[] tables, String logId, long offset) {
    boolean isIn(TableStore.Log log) {
      return logId.equals(log.id()) && offset >= log.start() && offset < log.end();
    }
  }

  private final Map<Long, Copy> byHash = new LinkedHashMap<>();
  private long bytes;

  boolean isEmpty() {
    return byHash.isEmpty();
  }

  OptionalLong offsetOf(long hash) {
    Copy copy = byHash.get(hash);
    return copy == null ? OptionalLong.empty() : OptionalLong.of(copy.offset());
  }

  void put(long hash, byte[] tables, TableStore.Log log, long offset) {
    bytes += byHash.remove(hash) == null ? tables.length : 0;
    byHash.put(hash, new Copy(tables, log.id(), offset));
    for (Iterator<Copy> oldest = byHash.values().iterator(); bytes > MOST_BYTES; oldest.remove()) {
      bytes -= oldest.next().tables().length;
    }
  }

  /**
   * The sets that the topic has lost to deletion, retention or truncation. One that an operator has
   * erased with a tombstone is not among them.
   */
  Map<Long, byte[]> missingFrom(TableStore.Log log) {
    Map<Long, byte[]> missing = new LinkedHashMap<>();
    byHash.forEach(
        (hash, copy) -> {
          if (!copy.isIn(log)) {
            missing.put(hash, copy.tables());
          }
        });
    return missing;
  }
}
