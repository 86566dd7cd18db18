package io.github.jellykafka.serde;

import io.github.jellykafka.codec.SharedTables;
import io.github.jellykafka.codec.StoredTables;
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
   */
  record Lease(StoredTables stored, int keyFrameBytes, long expires) {}

  private static final long FIRST_PAUSE_MILLIS = 500;
  private static final long LONGEST_PAUSE_MILLIS = 30_000;
  private static final int LEASE_INTERVALS = 3;

  /** Partitions that use it. */
  final AtomicInteger members = new AtomicInteger();

  private final String topic;
  private final TableKeeper keeper;

  private volatile @Nullable Lease lease;

  /** When the store is next to be called; never, while a call is under way. */
  private volatile long due;

  private volatile SharedTables wanted;
  private @Nullable SharedTables stored;
  private TableStore.@Nullable Receipt receipt;
  private long pause = FIRST_PAUSE_MILLIS;

  Vocabulary(String topic, TableKeeper keeper, SharedTables first) {
    this.topic = topic;
    this.keeper = keeper;
    this.wanted = first;
  }

  /** The newest tables, durable or not. */
  SharedTables tables() {
    return wanted;
  }

  /** Goes on with the present tables until these are stored. */
  synchronized void replace(SharedTables tables) {
    wanted = tables;
    if (due != Long.MAX_VALUE && lease != null) {
      due = 0;
    }
  }

  /** The tables to write against now, or null. Never waits. */
  @Nullable Lease lease() {
    long now = keeper.now();
    if (now >= due) {
      callStore(now);
    }
    Lease current = lease;
    return current != null && now < current.expires() ? current : null;
  }

  private synchronized void callStore(long now) {
    if (now < due) {
      return;
    }
    due = Long.MAX_VALUE;
    SharedTables tables = wanted;
    keeper.store(
        tables, topic, tables.equals(stored) ? receipt : null, answer -> take(tables, answer));
  }

  private synchronized void take(SharedTables tables, TableStore.@Nullable Receipt answer) {
    long now = keeper.now();
    if (answer == null) {
      // Whatever stopped the store may have taken the earlier tables with it.
      lease = null;
      due = now + pause;
      pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS);
      return;
    }
    if (!tables.equals(stored)) {
      SerdeMetrics.TABLE_CHANGES.increment();
      SerdeMetrics.TABLE_BYTES.add(tables.byteSize());
    }
    stored = tables;
    receipt = answer;
    pause = FIRST_PAUSE_MILLIS;
    lease =
        new Lease(
            new StoredTables(tables, answer.offset()),
            Math.min(answer.recordBytes(), keeper.requestBytes()),
            now + LEASE_INTERVALS * keeper.confirmMillis());
    due = tables.equals(wanted) ? now + keeper.confirmMillis() : 0;
  }
}
