package io.github.jellykafka.serde;

import io.github.jellykafka.codec.internal.tables.SharedTables;
import io.github.jellykafka.codec.internal.tables.StoredTables;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/**
 * When a topic's records last used each shared entry. Key frames repeat their entries, so retention
 * removes an IRI only once the tables have dropped it. Thread-safe.
 *
 * <p>Age is counted in periods. One ends after so many statements or so much time, whichever comes
 * first, since retention can go by either.
 */
final class EntryAges {
  private static final long PERIOD_MILLIS = Duration.ofHours(3).toMillis();
  private static final int PERIOD_STATEMENTS = 1 << 16;

  /** In a wide topic, periods are longer, so that each partition can show what it uses. */
  private static final int PERIOD_STATEMENTS_PER_PARTITION = 1 << 10;

  /** New tables take only entries that are younger than this. */
  private static final int RECENT_PERIODS = 4;

  /**
   * Tables are stale once an entry is this old. The gap keeps new ones from going stale at once.
   */
  private static final int STALE_PERIODS = 8;

  /** The period of each entry's last use. Stale entries are left out. */
  private final Map<String, Long> lastUse = new HashMap<>();

  private long period;
  private long periodStart;
  private long statements;
  private boolean full;

  EntryAges(long now) {
    periodStart = now;
  }

  synchronized long period() {
    return period;
  }

  /** The time at which this period ends, if statements do not end it sooner. */
  synchronized long periodEnd() {
    return periodStart + PERIOD_MILLIS;
  }

  /** Counts statements of a topic with this many partitions; true if the period is then over. */
  synchronized boolean count(int sent, int partitions) {
    statements += sent;
    full = statements >= Math.max(PERIOD_STATEMENTS, PERIOD_STATEMENTS_PER_PARTITION * partitions);
    return full;
  }

  synchronized boolean periodIsOver(long now) {
    return full || now >= periodEnd();
  }

  synchronized void startNextPeriod(long now) {
    long elapsed = Math.max(0, now - periodStart) / PERIOD_MILLIS;
    period += Math.max(1, elapsed);
    periodStart = elapsed == 0 ? now : periodStart + elapsed * PERIOD_MILLIS;
    statements = 0;
    full = false;
    lastUse.values().removeIf(used -> period - used >= STALE_PERIODS);
  }

  /** Takes note of the entries that records have used in this period. */
  synchronized void noteUse(StoredTables tables) {
    Long current = period;
    tables.drainUsedEntries(entry -> lastUse.put(entry, current));
  }

  /** Takes note of tables that were learned from records of this period or later ones. */
  synchronized void noteLearned(SharedTables tables, long since) {
    tables.contents().forEach(entry -> lastUse.merge(entry, since, Math::max));
  }

  synchronized boolean isRecent(long earlierPeriod) {
    return period - earlierPeriod < RECENT_PERIODS;
  }

  synchronized boolean isStale(SharedTables tables) {
    return !tables.contents().allMatch(lastUse::containsKey);
  }

  /** The tables without the entries that are not in recent use. */
  synchronized SharedTables recentPart(SharedTables tables) {
    return tables.keeping(entry -> isRecent(lastUse.getOrDefault(entry, period - STALE_PERIODS)));
  }
}
