package io.github.jellykafka.serde;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.internal.records.RecordEncoder;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A writer's state for one topic: its partitions, and what they have in common. Thread-safe. */
final class TopicState {
  static final int ANY_PARTITION = -1;

  /** Higher partitions share the state of records that name none. */
  private static final int PARTITIONS = 4096;

  private static final int FIRST_SAMPLE_STATEMENTS = 512;
  private static final int SAMPLE_STATEMENTS = 1024;
  private static final int SAMPLE_STRIDE = 3;

  final Vocabularies vocabularies;
  final EntryAges ages;
  private final TableKeeper keeper;

  private final String name;
  private final JellyOptions options;
  private final Samples samples;

  /** By partition plus one. */
  private volatile @Nullable PartitionState[] partitions = new PartitionState[0];

  /** The first sample, which all partitions fill, so that a wide topic learns as soon. */
  private @Nullable Sample first;

  private boolean reviewed;
  private final AtomicInteger partitionsInUse = new AtomicInteger();

  /** Statements since {@link WriterState} last compared its topics. */
  final AtomicLong traffic = new AtomicLong();

  TopicState(String name, JellyOptions options, TableKeeper keeper, Samples samples) {
    this.name = name;
    this.options = options;
    this.samples = samples;
    this.keeper = keeper;
    this.ages = new EntryAges(keeper.now());
    this.vocabularies = new Vocabularies(name, keeper, ages);
  }

  String name() {
    return name;
  }

  PartitionState partition(int partition) {
    int index = partition >= 0 && partition < PARTITIONS ? partition + 1 : 0;
    @Nullable PartitionState[] known = partitions;
    PartitionState state = index < known.length ? known[index] : null;
    return state != null ? state : add(index);
  }

  /** The time. Tables that have gone stale by then are retired first. */
  long now() {
    long now = keeper.now();
    if (now >= vocabularies.nextAgeing()) {
      vocabularies.age(now);
    }
    return now;
  }

  /** Counts statements that a partition has sent. */
  void count(int statements, long now) {
    traffic.addAndGet(statements);
    if (ages.count(statements, partitionsInUse.get())) {
      vocabularies.age(now);
    }
  }

  /** A sample for a partition to fill, or null if it must wait. */
  synchronized @Nullable Sample sample(double pace) {
    if (reviewed) {
      return samples.open(SAMPLE_STATEMENTS, SAMPLE_STRIDE, pace);
    }
    if (first == null || first.closed()) {
      first = samples.open(FIRST_SAMPLE_STATEMENTS, 1, pace);
    }
    return first;
  }

  synchronized Review review(List<Sample.Sent> sample, RecordEncoder encoder) {
    reviewed = true;
    first = null;
    return new Review(sample, options, encoder);
  }

  private synchronized PartitionState add(int index) {
    @Nullable PartitionState[] known = partitions;
    if (index >= known.length) {
      known = Arrays.copyOf(known, Math.min(PARTITIONS + 1, 2 * index + 1));
    }
    PartitionState state = known[index];
    if (state == null) {
      state = new PartitionState(this, reviewed);
      known[index] = state;
      partitionsInUse.incrementAndGet();
    }
    partitions = known;
    return state;
  }
}
