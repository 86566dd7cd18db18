package io.github.jellykafka.streams;

import io.github.jellykafka.serde.KeyPartitions;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.Serializer;
import org.apache.kafka.streams.kstream.Windowed;
import org.apache.kafka.streams.kstream.internals.WindowedSerializer;
import org.apache.kafka.streams.processor.StreamPartitioner;
import org.jspecify.annotations.Nullable;

/**
 * Tells the value serializer where a record is going, without changing where that is. Where Streams
 * would leave the choice to the producer, so does this, and the hint is a prediction.
 */
final class HintingPartitioner<K, V> implements StreamPartitioner<K, V> {
  private final Serializer<K> keys;
  private final @Nullable StreamPartitioner<? super K, ? super V> custom;
  private final HintedSerializer<V> values;

  HintingPartitioner(
      Serializer<K> keys,
      @Nullable StreamPartitioner<? super K, ? super V> custom,
      HintedSerializer<V> values) {
    this.keys = keys;
    this.custom = custom;
    this.values = values;
  }

  @Override
  @SuppressWarnings("removal") // The method that Streams calls before 4.4.
  public Optional<Set<Integer>> partitions(String topic, K key, V value, int count) {
    Optional<Set<Integer>> chosen =
        custom == null
            ? byWindowedKey(topic, key, null, count)
            : custom.partitions(topic, key, value, count);
    values.expect(topic, value, chosen.orElseGet(() -> predict(topic, key, count)));
    return chosen;
  }

  @Override
  public Optional<Set<Integer>> partitions(
      String topic, K key, V value, Headers headers, int count) {
    Optional<Set<Integer>> chosen =
        custom == null
            ? byWindowedKey(topic, key, headers, count)
            : custom.partitions(topic, key, value, headers, count);
    values.expect(topic, value, chosen.orElseGet(() -> predict(topic, key, count)));
    return chosen;
  }

  /** Any partitioner turns off Streams' own, which keeps a key's windows on one partition. */
  @SuppressWarnings("unchecked") // A windowed serializer's keys are windowed.
  private Optional<Set<Integer>> byWindowedKey(
      String topic, @Nullable K key, @Nullable Headers headers, int count) {
    if (!(keys instanceof WindowedSerializer<?>) || key == null) {
      return Optional.empty();
    }
    WindowedSerializer<Object> windowed = (WindowedSerializer<Object>) keys;
    byte[] base =
        headers == null
            ? windowed.serializeBaseKey(topic, (Windowed<Object>) key)
            : windowed.serializeBaseKey(topic, headers, (Windowed<Object>) key);
    return KeyPartitions.among(count, base).map(Set::of);
  }

  private Set<Integer> predict(String topic, K key, int count) {
    try {
      return KeyPartitions.among(count, keys.serialize(topic, key)).map(Set::of).orElse(Set.of());
    } catch (RuntimeException e) {
      // Streams serializes the key next, and takes the failure to the production handler.
      return Set.of();
    }
  }
}
