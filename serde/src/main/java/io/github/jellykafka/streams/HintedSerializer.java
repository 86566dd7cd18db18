package io.github.jellykafka.streams;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.serde.JellySerde;
import io.github.jellykafka.serde.JellySerializer;
import java.util.Iterator;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;

/**
 * Writes with the state of the partition that the partitioner has just named on this thread.
 *
 * <p>The key serializer runs in between and may throw, which leaves a hint behind. So a hint names
 * its topic and value, and each of its partitions is used once.
 */
final class HintedSerializer<V> implements Serializer<V> {
  private record Hint(String topic, Object value, Iterator<Integer> partitions) {}

  @SuppressWarnings("ThreadLocalUsage") // A hint is for one sink, and no thread keeps one for long.
  private final ThreadLocal<@Nullable Hint> hints = new ThreadLocal<>();

  private final JellySerde<V> serde;
  private final JellySerializer serializer;

  HintedSerializer(JellySerde<V> serde) {
    this.serde = serde;
    this.serializer = serde.newTopicSerializer();
  }

  /** Streams serializes the value once for each of these partitions, in this set's order. */
  void expect(String topic, @Nullable V value, Set<Integer> partitions) {
    hints.set(
        value == null || partitions.isEmpty()
            ? null
            : new Hint(topic, value, partitions.iterator()));
  }

  @Override
  public byte @Nullable [] serialize(String topic, @Nullable V value) {
    Integer partition = takeHint(topic, value);
    if (value == null) {
      return null;
    }
    RdfBatch batch = serde.toBatch(value);
    return partition == null
        ? serializer.serialize(topic, batch)
        : serializer.serialize(new TopicPartition(topic, partition), batch);
  }

  @SuppressWarnings("ReferenceEquality") // An equal value may be another record.
  private @Nullable Integer takeHint(String topic, @Nullable V value) {
    Hint hint = hints.get();
    if (hint == null) {
      return null;
    }
    Integer partition =
        hint.value() == value && hint.topic().equals(topic) ? hint.partitions().next() : null;
    if (partition == null || !hint.partitions().hasNext()) {
      hints.set(null);
    }
    return partition;
  }
}
