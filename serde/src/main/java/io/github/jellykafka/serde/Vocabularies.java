package io.github.jellykafka.serde;

import static java.util.Comparator.comparingInt;

import io.github.jellykafka.codec.internal.records.TableLearner;
import io.github.jellykafka.codec.internal.tables.SharedTables;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The vocabularies that one topic's partitions choose from. Topics never share tables: a key frame
 * would show one topic's IRIs to the readers of another. Thread-safe.
 */
final class Vocabularies {
  static final int MOST = 6;

  /** A change must save this share of the bytes, so that chance does not cause one. */
  private static final double LEAST_GAIN = 0.02;

  /** A stream is expected to send as much again as it has, and at least this many statements. */
  private static final long LEAST_FUTURE = 20_000;

  private final String topic;
  private final TableKeeper keeper;
  private final EntryAges ages;
  private final List<Vocabulary> all = new ArrayList<>();
  private volatile @Nullable Vocabulary first;
  private volatile long nextAgeing;

  Vocabularies(String topic, TableKeeper keeper, EntryAges ages) {
    this.topic = topic;
    this.keeper = keeper;
    this.ages = ages;
    this.nextAgeing = ages.periodEnd();
  }

  /** What a partition uses until it has reviewed a sample of its own. */
  @Nullable Vocabulary first() {
    return first;
  }

  /** When {@link #age} is due, however little is sent. */
  long nextAgeing() {
    return nextAgeing;
  }

  /** Starts the next period, if this one is over, and replaces the tables that are then stale. */
  synchronized void age(long now) {
    if (!ages.periodIsOver(now)) {
      return;
    }
    all.forEach(Vocabulary::reportUse);
    ages.startNextPeriod(now);
    all.forEach(Vocabulary::dropStaleEntries);
    all.removeIf(Vocabulary::retired);
    first = all.isEmpty() ? null : all.get(0);
    nextAgeing = ages.periodEnd();
  }

  /**
   * The vocabulary for a partition, or null if standalone is smallest. That is the present one with
   * the same tables, unless a change saves more than it costs.
   *
   * @param sent the statements that the partition has sent
   */
  synchronized @Nullable Vocabulary choose(@Nullable Vocabulary present, Review review, long sent) {
    long future = Math.max(LEAST_FUTURE, sent);
    double standalone = review.cost(null);
    Vocabulary best = present == null || present.retired() ? null : present;
    double cost = review.cost(best == null ? null : best.tables());
    if (pays(cost, standalone, future, 0)) {
      best = null;
      cost = standalone;
    }
    for (Vocabulary other : all) {
      double its = review.cost(other.tables());
      if (pays(cost, its, future, other.tables().byteSize())) {
        best = other;
        cost = its;
      }
    }

    SharedTables own = review.learn();
    double ownCost = review.cost(own);
    // Whether the best of the known vocabularies gives less than half of what is to be had.
    boolean unlike = standalone - cost < (standalone - ownCost) / 2;
    Vocabulary base = best;
    if (base == null || (unlike && hasOthers(base, present))) {
      base = all.size() < MOST ? null : smallest();
    }
    all.forEach(Vocabulary::reportUse);
    // Members that each put their own entries first would take turns at it for ever.
    SharedTables next =
        base == null
            ? own
            : TableLearner.union(ages.recentPart(base.tables()), own, hasOthers(base, present));
    // New tables are paid for once in the tables topic and once in a key frame. Other members of
    // the vocabulary also get a key frame, and are taken to gain as much.
    if (!pays(cost, review.cost(next), future, 2L * next.byteSize())) {
      return best;
    }
    ages.noteLearned(own, review.since);
    if (base == null) {
      return add(next);
    }
    base.replace(next);
    return base;
  }

  private static boolean hasOthers(Vocabulary vocabulary, @Nullable Vocabulary present) {
    return vocabulary.members.get() > (vocabulary.equals(present) ? 1 : 0);
  }

  private static boolean pays(double before, double after, long statements, long bytes) {
    return after < before * (1 - LEAST_GAIN) && (before - after) * (double) statements > bytes;
  }

  private Vocabulary smallest() {
    return Collections.min(all, comparingInt(vocabulary -> vocabulary.tables().byteSize()));
  }

  private Vocabulary add(SharedTables tables) {
    Vocabulary vocabulary = new Vocabulary(topic, keeper, ages, tables);
    all.add(vocabulary);
    first = all.get(0);
    return vocabulary;
  }
}
