package io.github.jellykafka.connect.file;

import org.apache.kafka.connect.sink.SinkRecord;

/**
 * Judges a run of records whose offsets the sink's files already cover. After a restart these are
 * repeats. But a topic that is deleted and created anew uses the same offsets for other records,
 * and a task is not told of that. So the records must prove to be the ones that were written.
 */
final class Replay {
  /** Repeats come without a pause. A new topic that is shorter than the old one just ends. */
  private static final long PATIENCE_MS = 60_000;

  enum Verdict {
    UNDECIDED,
    SAME_RECORDS,
    OTHER_RECORDS
  }

  private final SinkPosition written;
  private final long start;
  private Trail replayed = Trail.EMPTY;
  private long maxTimestamp = -1;
  private long lastOffset = -1;
  private long lastRecordAt;
  private boolean firstWasTheSame;

  Replay(SinkPosition written, long start) {
    this.written = written;
    this.start = start;
  }

  /** The offset of its first record. No later one may be committed until it is decided. */
  long start() {
    return start;
  }

  /** When to give up waiting for the rest of it. */
  long deadline() {
    return lastRecordAt + PATIENCE_MS;
  }

  /** False if the worker has gone back once more. */
  boolean isContinuedBy(SinkRecord record) {
    return record.originalKafkaOffset() > lastOffset;
  }

  Verdict judge(SinkRecord record, long now) {
    lastOffset = record.originalKafkaOffset();
    lastRecordAt = now;
    if (lastOffset >= written.nextOffset()) {
      // The last record did not come. Compaction explains that, where nothing else is amiss.
      return sameIf(firstWasTheSame || start >= written.lastFileStart());
    }
    if (record.timestamp() != null) {
      maxTimestamp = Math.max(maxTimestamp, record.timestamp());
    }
    if (maxTimestamp > written.maxTimestamp()) {
      return Verdict.OTHER_RECORDS;
    }
    if (record.value() != null) {
      replayed = replayed.followedBy(record);
    }
    Trail trail = written.trail();
    if (!trail.isEmpty() && lastOffset == trail.firstOffset()) {
      if (Trail.fingerprint(record) != trail.first()) {
        return Verdict.OTHER_RECORDS;
      }
      firstWasTheSame = true;
    }
    return lastOffset == written.nextOffset() - 1 ? judgeWhole(record) : Verdict.UNDECIDED;
  }

  private Verdict judgeWhole(SinkRecord last) {
    Trail trail = written.trail();
    if (trail.isEmpty()) {
      // A position of format version 1 has only the latest timestamp, which a full replay reaches.
      return sameIf(start > 0 || maxTimestamp == written.maxTimestamp());
    }
    boolean allCameAgain =
        replayed.firstOffset() == trail.firstOffset() && replayed.records() == trail.records();
    return sameIf(
        Trail.fingerprint(last) == trail.last()
            && (!allCameAgain || replayed.sum() == trail.sum()));
  }

  private static Verdict sameIf(boolean same) {
    return same ? Verdict.SAME_RECORDS : Verdict.OTHER_RECORDS;
  }
}
