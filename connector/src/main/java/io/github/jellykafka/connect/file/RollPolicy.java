package io.github.jellykafka.connect.file;

/** When the sink completes a file. */
record RollPolicy(long bytes, long records, long statements, long intervalMs, long idleMs) {
  /** Out of reach, yet safe to add to a time. */
  static final long NO_LIMIT = Long.MAX_VALUE / 2;

  static final RollPolicy NEVER = new RollPolicy(NO_LIMIT, NO_LIMIT, NO_LIMIT, NO_LIMIT, NO_LIMIT);

  boolean isFull(long fileBytes, long fileRecords, long fileStatements) {
    return fileBytes >= bytes || fileRecords >= records || fileStatements >= statements;
  }

  long dueAt(long firstRecordAt, long lastRecordAt) {
    return Math.min(firstRecordAt + intervalMs, lastRecordAt + idleMs);
  }
}
