package io.github.jellykafka.it;

import static java.util.stream.Collectors.toMap;

import io.github.jellykafka.cli.embedded.Broker;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serializer;

/** Creates, fills and reads the topics of one broker. It holds no connection between calls. */
public record Topics(Broker broker) {

  /** The topics of the shared broker. */
  public static Topics shared() {
    return new Topics(Cluster.broker());
  }

  /** Creates a topic whose name starts with the prefix, and returns that name. */
  public String create(String prefix, int partitions) {
    return create(prefix, partitions, Map.of());
  }

  public String create(String prefix, int partitions, Map<String, String> configs) {
    return createNamed(Cluster.unique(prefix), partitions, configs);
  }

  /** Creates a topic of exactly this name, and waits until its partitions take requests. */
  public String createNamed(String name, int partitions, Map<String, String> configs) {
    try (Admin admin = broker.admin()) {
      get(
          admin
              .createTopics(List.of(new NewTopic(name, partitions, (short) 1).configs(configs)))
              .all());
      Cluster.await().ignoreExceptions().until(() -> ends(admin, name).size() == partitions);
    }
    return name;
  }

  /** Client settings for this broker, with additions. */
  public Map<String, Object> settings(Map<String, ?> more) {
    Map<String, Object> settings = new HashMap<>();
    settings.put("bootstrap.servers", broker.bootstrapServers());
    settings.putAll(more);
    return settings;
  }

  /** A producer with byte keys, which the caller closes. */
  public <V> KafkaProducer<byte[], V> producer(Serializer<V> values, Map<String, ?> more) {
    return new KafkaProducer<>(settings(more), new ByteArraySerializer(), values);
  }

  /** A consumer of committed records from the earliest offset, which the caller closes. */
  public <V> KafkaConsumer<byte[], V> consumer(Deserializer<V> values, Map<String, ?> more) {
    Map<String, Object> settings = settings(more);
    settings.putIfAbsent("auto.offset.reset", "earliest");
    settings.putIfAbsent("isolation.level", "read_committed");
    settings.putIfAbsent("allow.auto.create.topics", "false");
    settings.putIfAbsent("fetch.max.wait.ms", "100");
    return new KafkaConsumer<>(settings, new ByteArrayDeserializer(), values);
  }

  /** Sends records, and waits until the broker has all of them. */
  public void send(List<ProducerRecord<byte[], byte[]>> records) {
    try (var producer = producer(new ByteArraySerializer(), Map.of())) {
      records.stream().map(producer::send).toList().forEach(Topics::get);
    }
  }

  /** Sends values without keys to partition 0. */
  public void sendValues(String topic, List<byte[]> values) {
    send(values.stream().map(v -> new ProducerRecord<byte[], byte[]>(topic, 0, null, v)).toList());
  }

  /** Every committed record that the topic has now; none if it does not exist. */
  public List<ConsumerRecord<byte[], byte[]>> read(String topic) {
    return read(topic, new ByteArrayDeserializer());
  }

  public <V> List<ConsumerRecord<byte[], V>> read(String topic, Deserializer<V> values) {
    List<ConsumerRecord<byte[], V>> records = new ArrayList<>();
    try (var consumer = consumer(values, Map.of())) {
      consumer.assign(
          consumer.partitionsFor(topic).stream()
              .map(info -> new TopicPartition(topic, info.partition()))
              .toList());
      Map<TopicPartition, Long> ends = consumer.endOffsets(consumer.assignment());
      while (ends.keySet().stream().anyMatch(p -> consumer.position(p) < ends.get(p))) {
        consumer.poll(Duration.ofMillis(100)).forEach(records::add);
      }
    }
    return records;
  }

  /** The offset after the last record of each partition. */
  public Map<TopicPartition, Long> endOffsets(String topic) {
    try (Admin admin = broker.admin()) {
      return ends(admin, topic);
    }
  }

  /** The offsets that a consumer group has committed. */
  public Map<TopicPartition, Long> committed(String group) {
    try (Admin admin = broker.admin()) {
      Map<TopicPartition, OffsetAndMetadata> offsets =
          get(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata());
      return offsets.entrySet().stream()
          .collect(toMap(Map.Entry::getKey, entry -> entry.getValue().offset()));
    }
  }

  private static Map<TopicPartition, Long> ends(Admin admin, String topic) {
    Map<TopicPartition, OffsetSpec> latest =
        get(admin.describeTopics(List.of(topic)).allTopicNames()).get(topic).partitions().stream()
            .collect(
                toMap(p -> new TopicPartition(topic, p.partition()), p -> OffsetSpec.latest()));
    return get(admin.listOffsets(latest).all()).entrySet().stream()
        .collect(toMap(Map.Entry::getKey, entry -> entry.getValue().offset()));
  }

  private static <T> T get(Future<T> future) {
    try {
      return future.get();
    } catch (ExecutionException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
