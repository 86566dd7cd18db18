package io.github.jellykafka.serde;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordEncoder;
import io.github.jellykafka.codec.internal.records.RecordKind;
import io.github.jellykafka.codec.internal.tables.SharedTables;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A writer's state for one partition: its tables, what it is learning, and when it last sent a key
 * frame. Thread-safe; records are encoded outside the lock, since none depends on another.
 */
final class PartitionState {
  /** Key frames recur after this many times their tables' size, and so add 0.25% to the bytes. */
  private static final int KEY_FRAME_SPACING = 400;

  /** What a record's key, headers and batch may add to its value. */
  private static final int RECORD_OVERHEAD_BYTES = 8 << 10;

  /** The topic hears of this many statements at a time, so that partitions seldom meet there. */
  private static final int COUNTED_TOGETHER = 512;

  /** Of the records that are written without the newest tables, one in so many is tried on them. */
  private static final int OBSERVED = 8;

  private final TopicState topic;
  private final ReviewSchedule schedule;

  private volatile @Nullable Vocabulary vocabulary;

  /** The tables of the last key frame; null when another is due. */
  private volatile @Nullable SharedTables keyed;

  private volatile boolean ready;

  private boolean chosen;
  private long bytes;
  private long bytesSinceKeyFrame;
  private long askedAt;
  private long statementsWhenAsked;
  private int uncounted;
  private int sentWaiting;
  private @Nullable Sample sample;

  /** A partition of a topic that has learned once waits before it takes a sample of its own. */
  PartitionState(TopicState topic, boolean topicReviewed) {
    this.topic = topic;
    this.schedule = new ReviewSchedule(!topicReviewed);
  }

  byte[] encode(RdfBatch batch, int maxBytes, RecordEncoder encoder) {
    long now = topic.now();
    Vocabulary.Lease lease = usableLease(now);
    SharedTables tables = lease == null ? null : lease.stored().tables();
    RecordKind kind = RecordKind.DEPENDENT;
    byte[] record = null;
    if (lease != null && tables != null) {
      if (!tables.equals(keyed) && tables.byteSize() < maxBytes) {
        record = encoder.encode(batch, lease.stored(), true);
        kind = RecordKind.KEY_FRAME;
      }
      // Tables must never be what makes a record too large. Readers can fetch them instead.
      if (kind == RecordKind.DEPENDENT
          || (record != null
              && record.length
                  > Math.min(maxBytes, lease.keyFrameBytes() - RECORD_OVERHEAD_BYTES))) {
        record = encoder.encode(batch, lease.stored(), false);
        kind = RecordKind.DEPENDENT;
      }
    }
    if (record == null) {
      record = encoder.encode(batch);
      kind = RecordKind.STANDALONE;
    }
    SerdeMetrics.WRITES.record(kind, batch.size(), record.length);
    sent(batch, record.length, kind, tables, encoder, now);
    return record;
  }

  private Vocabulary.@Nullable Lease usableLease(long now) {
    Vocabulary current = vocabulary;
    Vocabulary.Lease lease = current == null ? null : current.lease(now);
    // Stale tables serve only a partition that needs no key frame of them.
    return lease == null || !ready || (lease.stale() && !lease.stored().tables().equals(keyed))
        ? null
        : lease;
  }

  private synchronized void sent(
      RdfBatch batch,
      int recordBytes,
      RecordKind kind,
      @Nullable SharedTables tables,
      RecordEncoder encoder,
      long now) {
    bytes += recordBytes;
    // Tables that still wait for the store cannot be judged.
    Vocabulary current = vocabulary;
    boolean waiting = current != null && !current.tables().equals(tables);
    schedule.sent(batch.size(), waiting ? 0 : encoder.ownEntryBytes());
    if (current != null && current.retired()) {
      startOver();
    } else if (current != null && waiting && Sample.isOneIn(OBSERVED, sentWaiting++)) {
      current.observe(batch, encoder);
    }
    if (tables != null && kind == RecordKind.DEPENDENT) {
      bytesSinceKeyFrame += recordBytes;
      if (bytesSinceKeyFrame > (long) KEY_FRAME_SPACING * tables.byteSize()) {
        keyed = null;
      }
    } else {
      // A standalone frame empties the tables of a reader that takes the partition as a stream.
      keyed = kind == RecordKind.KEY_FRAME ? tables : null;
      bytesSinceKeyFrame = 0;
    }
    if (schedule.due() && Sample.suits(batch, recordBytes)) {
      learn(batch, recordBytes, encoder, now);
    }
    if (!ready) {
      prepare();
    }
    uncounted += batch.size();
    if (uncounted >= COUNTED_TOGETHER) {
      topic.count(uncounted, now);
      uncounted = 0;
    }
  }

  private void startOver() {
    join(null);
    chosen = false;
    ready = false;
    schedule.retrySoon();
  }

  /** A partition starts on the topic's tables once it has sent as much as their key frame adds. */
  private void prepare() {
    if (!chosen && vocabulary == null) {
      join(topic.vocabularies.first());
    }
    Vocabulary current = vocabulary;
    ready = chosen || (current != null && bytes >= current.tables().byteSize());
  }

  private void learn(RdfBatch batch, int recordBytes, RecordEncoder encoder, long now) {
    if (sample == null) {
      sample = topic.sample(paceSinceLastAsked(now));
    }
    // None was to be had, or another partition completed the one that they shared.
    if (sample == null || sample.closed()) {
      postponeReview();
      return;
    }
    List<Sample.Sent> full = sample.offer(new Sample.Sent(batch, topic.ages.period()), recordBytes);
    if (full.isEmpty()) {
      return;
    }
    List<Sample.Sent> recent =
        full.stream().filter(it -> topic.ages.isRecent(it.period())).toList();
    if (recent.size() < Sample.LEAST_RECORDS) {
      postponeReview();
      return;
    }
    Review review = topic.review(recent, encoder);
    Vocabulary next = topic.vocabularies.choose(vocabulary, review, schedule.statements());
    join(next);
    schedule.reviewed(review.entryCost(next == null ? null : next.tables()));
    chosen = true;
    sample = null;
  }

  private double paceSinceLastAsked(long now) {
    double pace =
        (double) (schedule.statements() - statementsWhenAsked) / Math.max(1, now - askedAt);
    askedAt = now;
    statementsWhenAsked = schedule.statements();
    return pace;
  }

  private void postponeReview() {
    sample = null;
    if (chosen || topic.vocabularies.first() != null) {
      schedule.retry();
    } else {
      schedule.retrySoon();
    }
  }

  private void join(@Nullable Vocabulary next) {
    Vocabulary before = vocabulary;
    if (before != null) {
      before.members.decrementAndGet();
    }
    if (next != null) {
      next.members.incrementAndGet();
    }
    vocabulary = next;
  }
}
