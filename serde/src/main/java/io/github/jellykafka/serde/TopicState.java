package io.github.jellykafka.serde;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.RecordEncoder;
import java.util.Arrays;
import java.util.List;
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

  private final String name;
  private final JellyOptions options;
  private final Samples samples;

  /** By partition plus one. */
  private volatile @Nullable PartitionState[] partitions = new PartitionState[0];

  /** The first sample, which all partitions fill, so that a wide topic learns as soon. */
  private @Nullable Sample first;

  private boolean reviewed;

  TopicState(String name, JellyOptions options, TableKeeper keeper, Samples samples) {
    this.name = name;
    this.options = options;
    this.samples = samples;
    this.vocabularies = new Vocabularies(name, keeper);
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

  /** A sample for a partition to fill, or null if it must wait. */
  synchronized @Nullable Sample sample() {
    if (reviewed) {
      return samples.open(SAMPLE_STATEMENTS, SAMPLE_STRIDE);
    }
    if (first == null || first.closed()) {
      first = samples.open(FIRST_SAMPLE_STATEMENTS, 1);
    }
    return first;
  }

  synchronized Review review(List<RdfBatch> sample, RecordEncoder encoder) {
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
    }
    partitions = known;
    return state;
  }
}
