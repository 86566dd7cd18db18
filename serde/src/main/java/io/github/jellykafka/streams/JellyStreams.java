package io.github.jellykafka.streams;

import io.github.jellykafka.serde.JellySerde;
import io.github.jellykafka.serde.JellySerdes;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.processor.StreamPartitioner;
import org.jspecify.annotations.Nullable;

/** Sets up a Kafka Streams application for Jelly. */
public final class JellyStreams {
  private JellyStreams() {}

  /**
   * A copy of the application's settings in which values are {@code RdfBatch}es and keys are
   * strings, unless other default serdes are set. Exception handlers that are set go on handling
   * bad records, but never see one whose shared tables are unavailable: that stops the application.
   * Jelly output loses a {@code Content-Type} header that described the input.
   */
  public static Properties configure(Map<?, ?> settings) {
    Properties config = new Properties();
    config.putAll(settings);
    config.putIfAbsent(
        StreamsConfig.DEFAULT_KEY_SERDE_CLASS_CONFIG, Serdes.StringSerde.class.getName());
    config.putIfAbsent(
        StreamsConfig.DEFAULT_VALUE_SERDE_CLASS_CONFIG, JellySerdes.BatchSerde.class.getName());
    // Streams prefers the newer name of this setting, so that one goes last.
    for (String name :
        new String[] {
          "default.deserialization.exception.handler", "deserialization.exception.handler"
        }) {
      guard(
          config,
          name,
          JellyDeserializationHandler.class,
          JellyStreamsConfig.DESERIALIZATION_HANDLER);
    }
    guard(
        config,
        StreamsConfig.PROCESSING_EXCEPTION_HANDLER_CLASS_CONFIG,
        JellyProcessingHandler.class,
        JellyStreamsConfig.PROCESSING_HANDLER);
    addInterceptor(config);
    return config;
  }

  /**
   * For {@code KStream.to}: writes with each partition's shared tables, if the value serde's
   * settings have {@code jelly.tables.topic}. Records go to the partitions that they would go to
   * without it.
   */
  public static <K, V> Produced<K, V> produced(Serde<K> keySerde, JellySerde<V> valueSerde) {
    return hinted(keySerde, valueSerde, null);
  }

  /** As {@link #produced(Serde, JellySerde)}, with the application's own partitioner. */
  public static <K, V> Produced<K, V> produced(
      Serde<K> keySerde,
      JellySerde<V> valueSerde,
      StreamPartitioner<? super K, ? super V> partitioner) {
    return hinted(keySerde, valueSerde, partitioner);
  }

  private static <K, V> Produced<K, V> hinted(
      Serde<K> keySerde,
      JellySerde<V> valueSerde,
      @Nullable StreamPartitioner<? super K, ? super V> partitioner) {
    HintedSerializer<V> serializer = new HintedSerializer<>(valueSerde);
    return Produced.with(
        keySerde,
        Serdes.serdeFrom(serializer, valueSerde.deserializer()),
        new HintingPartitioner<>(keySerde.serializer(), partitioner, serializer));
  }

  private static void addInterceptor(Properties config) {
    String name = ProducerConfig.INTERCEPTOR_CLASSES_CONFIG;
    String prefixed = StreamsConfig.producerPrefix(name);
    Object present = config.getOrDefault(prefixed, config.getOrDefault(name, ""));
    Set<String> classes = new LinkedHashSet<>();
    for (Object one : (List<?>) ConfigDef.parseType(prefixed, present, ConfigDef.Type.LIST)) {
      classes.add(one instanceof Class<?> type ? type.getName() : one.toString());
    }
    classes.add(ContentTypeInterceptor.class.getName());
    config.put(prefixed, String.join(",", classes));
  }

  private static void guard(Properties config, String name, Class<?> guard, String delegateName) {
    Object handler = config.get(name);
    if (handler != null && !handler.equals(guard) && !handler.equals(guard.getName())) {
      config.put(delegateName, handler);
      config.put(name, guard.getName());
    }
  }
}
