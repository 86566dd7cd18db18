package io.github.jellykafka.serde;

import io.github.jellykafka.codec.RdfBatch;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.jena.shared.JenaException;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;

/**
 * A thread-safe serde from {@link JellySerdes}. It reads every kind of record, and writes
 * standalone ones with the same bytes for the same value: stores, changelogs and joins read their
 * bytes in any order, and compare them. For the same reason equal bytes give equal values, also
 * where another library wrote their blank nodes.
 *
 * @param <T> the type that holds the statements
 */
public abstract class JellySerde<T> implements Serde<T> {
  private final Function<T, RdfBatch> toBatch;
  private final Function<RdfBatch, T> fromBatch;
  private final JellySerializer writer = new JellySerializer();
  private final JellyDeserializer reader = new JellyDeserializer();
  private volatile Map<String, ?> settings = Map.of();
  private volatile boolean hostSkipsRecords;

  JellySerde(Function<T, RdfBatch> toBatch, Function<RdfBatch, T> fromBatch) {
    this.toBatch = toBatch;
    this.fromBatch = fromBatch;
    configure(Map.of(), false);
  }

  @Override
  public final void configure(Map<String, ?> configs, boolean isKey) {
    settings = new HashMap<>(configs);
    // Streams compares values as Kafka compares keys, so both directions work as they do for keys.
    writer.configure(configs, true);
    reader.configure(configs, true);
    hostSkipsRecords = maySkipRecords(configs);
  }

  @Override
  public final Serializer<T> serializer() {
    return (topic, value) -> value == null ? null : writer.serializeStandalone(toBatch(value));
  }

  @Override
  public final Deserializer<T> deserializer() {
    return this::read;
  }

  /** The statements of a value, as this serde writes them. */
  public final RdfBatch toBatch(T value) {
    return toBatch.apply(value);
  }

  /** A new serializer with this serde's settings, which uses shared tables if they name a topic. */
  public final JellySerializer newTopicSerializer() {
    return new JellySerializer(settings);
  }

  final JellySerde<T> configured(Map<?, ?> configs) {
    Map<String, Object> named = new HashMap<>();
    configs.forEach((name, value) -> named.put(name.toString(), value));
    configure(named, false);
    return this;
  }

  private @Nullable T read(String topic, byte @Nullable [] bytes) {
    RdfBatch batch;
    try {
      batch = reader.deserialize(topic, bytes);
    } catch (TablesUnavailableException e) {
      if (hostSkipsRecords || inUnknownApplication()) {
        throw new TablesUnavailableError(e);
      }
      throw e;
    }
    try {
      return batch == null ? null : fromBatch.apply(batch);
    } catch (IllegalStateException | JenaException e) {
      throw new SerializationException("Topic " + topic + ": " + e.getMessage(), e);
    }
  }

  /** Whether Streams is calling, with handlers that this serde's settings do not show. */
  private boolean inUnknownApplication() {
    return !settings.containsKey("application.id")
        && Thread.currentThread().getClass().getName().startsWith("org.apache.kafka.streams.");
  }

  /**
   * Whether Streams has an exception handler that could drop a record whose tables are unavailable.
   * Classes go by name, since a serde must also load without Streams.
   */
  private static boolean maySkipRecords(Map<String, ?> configs) {
    return Stream.of("default.deserialization", "deserialization", "processing")
        .map(stage -> configs.get(stage + ".exception.handler"))
        .filter(handler -> handler != null)
        .map(handler -> handler instanceof Class<?> type ? type.getName() : handler.toString())
        .map(String::strip)
        .anyMatch(
            name ->
                !name.startsWith("org.apache.kafka.streams.errors.LogAndFail")
                    && !name.startsWith("io.github.jellykafka.streams.Jelly"));
  }
}
