package io.github.jellykafka.serde;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordEncoder;
import io.github.jellykafka.codec.internal.tables.SharedTables;
import io.github.jellykafka.codec.internal.tables.StoredTables;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The tables of the partitions that have one vocabulary. It hands out only tables that are durable:
 * new ones wait for the store's acknowledgement, and those in use are confirmed at intervals.
 */
final class Vocabulary {
  /**
   * Tables that may be used.
   *
   * @param keyFrameBytes the largest key frame that the producer and the topic take
   * @param stale whether they only serve until their successor is stored, and in no key frame
   */
  record Lease(StoredTables stored, int keyFrameBytes, long expires, boolean stale) {}

  private static final long FIRST_PAUSE_MILLIS = 500;
  private static final long LONGEST_PAUSE_MILLIS = 30_000;
  private static final int LEASE_INTERVALS = 3;

  /** Partitions that use it. */
  final AtomicInteger members = new AtomicInteger();

  private final String topic;
  private final TableKeeper keeper;
  private final EntryAges ages;
  private volatile @Nullable Lease lease;

  /** When the store is next to be called; never, while a call is under way. */
  private volatile long due;

  /** The newest tables, durable or not. Their offset is made up, so no record is sent with it. */
  private volatile StoredTables wanted;

  private volatile boolean retired;
  private @Nullable StoredTables stored;
  private long pause = FIRST_PAUSE_MILLIS;

  Vocabulary(String topic, TableKeeper keeper, EntryAges ages, SharedTables first) {
    this.topic = topic;
    this.keeper = keeper;
    this.ages = ages;
    this.wanted = new StoredTables(first, 0);
  }

  /** The newest tables, durable or not. */
  SharedTables tables() {
    return wanted.tables();
  }

  /** Whether it has gone out of use for good, so that its members must leave. */
  boolean retired() {
    return retired;
  }

  /** Goes on with the present tables until these are stored. */
  synchronized void replace(SharedTables tables) {
    wanted = new StoredTables(tables, 0);
    if (due != Long.MAX_VALUE && lease != null) {
      due = 0;
    }
  }

  /** The tables to write against now, or null. Never waits. */
  @Nullable Lease lease(long now) {
    if (now >= due) {
      callStore(now);
    }
    Lease current = lease;
    return current != null && now < current.expires() ? current : null;
  }

  /** Finds which of the newest tables' entries a record uses that was written without them. */
  void observe(RdfBatch batch, RecordEncoder encoder) {
    encoder.encode(batch, wanted, false);
  }

  synchronized void reportUse() {
    ages.noteUse(wanted);
    if (stored != null) {
      ages.noteUse(stored);
    }
  }

  /** Replaces stale tables by their recent part, or retires if nobody would gain from that. */
  synchronized void dropStaleEntries() {
    if (ages.isStale(tables())) {
      SharedTables rest = ages.recentPart(tables());
      if (members.get() == 0 || rest.contents().findAny().isEmpty()) {
        retired = true;
        lease = null;
      } else {
        replace(rest);
      }
    }
    Lease current = lease;
    if (current != null) {
      grant(current.stored(), current.keyFrameBytes(), current.expires());
    }
  }

  private void grant(StoredTables tables, int keyFrameBytes, long expires) {
    lease = new Lease(tables, keyFrameBytes, expires, ages.isStale(tables.tables()));
  }

  private synchronized void callStore(long now) {
    if (now < due || retired) {
      return;
    }
    due = Long.MAX_VALUE;
    SharedTables tables = tables();
    keeper.store(tables, topic, answer -> take(tables, answer));
  }

  private synchronized void take(SharedTables tables, TableKeeper.@Nullable Receipt answer) {
    long now = keeper.now();
    if (answer == null || retired) {
      // Whatever stopped the store may have taken the earlier tables with it.
      lease = null;
      due = now + pause;
      pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS);
      return;
    }
    if (stored == null || !tables.equals(stored.tables())) {
      SerdeMetrics.TABLE_CHANGES.increment();
      SerdeMetrics.TABLE_BYTES.add(tables.byteSize());
    }
    reportUse();
    stored = new StoredTables(tables, answer.offset());
    pause = FIRST_PAUSE_MILLIS;
    grant(
        stored,
        Math.min(answer.recordBytes(), keeper.requestBytes()),
        now + LEASE_INTERVALS * keeper.confirmMillis());
    due = tables.equals(tables()) ? now + keeper.confirmMillis() : 0;
  }
}
