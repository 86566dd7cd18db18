package io.github.jellykafka.serde;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Opens a client for one operation and closes it: hosts do not always close a serializer. */
final class TableClients {
  static final Duration TIMEOUT = Duration.ofSeconds(15);

  private final Map<String, Object> settings;

  TableClients(Map<String, Object> settings) {
    this.settings = settings;
  }

  /** The result, or the failure as Kafka reported it. */
  static <T> T await(Future<T> future) {
    try {
      return future.get();
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof KafkaException cause ? cause : new KafkaException(e.getCause());
    }
  }

  <T> T withAdmin(Function<Admin, T> operation) {
    return PluginLoader.call(
        () -> {
          Admin admin = Admin.create(config(Map.of()));
          try {
            return operation.apply(admin);
          } finally {
            admin.close(Duration.ZERO);
          }
        });
  }

  <T> T withProducer(Function<Producer<String, byte[]>, T> operation) {
    Map<String, Object> config =
        config(
            Map.of(
                ProducerConfig.ACKS_CONFIG,
                "all",
                // A repeat is harmless, and idempotence needs a further round trip.
                ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG,
                false,
                ProducerConfig.LINGER_MS_CONFIG,
                0));
    config.putIfAbsent(ProducerConfig.MAX_BLOCK_MS_CONFIG, TIMEOUT.toMillis());
    return PluginLoader.call(
        () -> {
          Producer<String, byte[]> producer =
              new KafkaProducer<>(config, new StringSerializer(), new ByteArraySerializer());
          try {
            return operation.apply(producer);
          } finally {
            producer.close(Duration.ZERO);
          }
        });
  }

  <T> T withConsumer(Function<Consumer<String, byte[]>, T> operation) {
    Map<String, Object> config =
        config(
            Map.of(
                // A topic made that way would have a retention that deletes tables.
                ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG,
                false,
                ConsumerConfig.AUTO_OFFSET_RESET_CONFIG,
                "earliest",
                ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG,
                20));
    return PluginLoader.call(
        () -> {
          try (Consumer<String, byte[]> consumer =
              new KafkaConsumer<>(config, new StringDeserializer(), new ByteArrayDeserializer())) {
            return operation.apply(consumer);
          }
        });
  }

  private Map<String, Object> config(Map<String, Object> required) {
    Map<String, Object> config = new HashMap<>(settings);
    config.putIfAbsent(CommonClientConfigs.REQUEST_TIMEOUT_MS_CONFIG, (int) TIMEOUT.toMillis());
    config.putIfAbsent("enable.metrics.push", false);
    config.putAll(required);
    return config;
  }
}
