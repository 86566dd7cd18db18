package io.github.jellykafka.cli.topic;

import static java.util.Objects.requireNonNull;
import static org.apache.kafka.common.config.TopicConfig.MAX_MESSAGE_BYTES_CONFIG;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** One topic, as an administrator sees it. */
public final class Topic implements AutoCloseable {
  /** The size of record that topics which we create take, unless another is asked for. */
  public static final int NEW_TOPIC_RECORD_BYTES = 8 << 20;

  private static final int KAFKA_DEFAULT_RECORD_BYTES = 1 << 20;
  private static final int CREATION_POLLS = 600;
  private static final Duration POLL = Duration.ofMillis(100);

  private final Connection connection;
  private final Admin admin;
  private final String name;

  public Topic(Connection connection, String name) {
    this.connection = connection;
    this.admin = connection.admin();
    this.name = name;
  }

  public String name() {
    return name;
  }

  public Connection connection() {
    return connection;
  }

  /**
   * Creates the topic unless it exists, with one partition so that statements keep their order.
   *
   * @return the size of the largest record that the topic takes
   */
  public int createIfMissing(int maxRecordBytes) {
    if (exists()) {
      return maxRecordBytes();
    }
    NewTopic topic =
        new NewTopic(name, Optional.of(1), Optional.empty())
            .configs(Map.of(MAX_MESSAGE_BYTES_CONFIG, String.valueOf(maxRecordBytes)));
    get(admin.createTopics(List.of(topic)).all());
    // Brokers learn of the topic a moment after the controller has answered.
    for (int i = 0; i < CREATION_POLLS && !exists(); i++) {
      LockSupport.parkNanos(POLL.toNanos());
    }
    return maxRecordBytes;
  }

  List<TopicPartition> partitions() {
    List<TopicPartition> partitions = describe(name);
    if (partitions.isEmpty()) {
      throw new IllegalArgumentException("There is no topic " + name);
    }
    return partitions;
  }

  /** The offset after the last record of each partition. */
  public Map<TopicPartition, Long> endOffsets() {
    Map<TopicPartition, OffsetSpec> latest = new HashMap<>();
    partitions().forEach(partition -> latest.put(partition, OffsetSpec.latest()));
    Map<TopicPartition, Long> ends = new HashMap<>();
    get(admin.listOffsets(latest).all()).forEach((key, end) -> ends.put(key, end.offset()));
    return ends;
  }

  public Map<TopicPartition, Long> committed(String group) {
    Map<TopicPartition, Long> offsets = new HashMap<>();
    get(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata())
        .forEach((key, committed) -> offsets.put(key, committed.offset()));
    return offsets;
  }

  /** Makes a group, which has no members yet, start at these offsets. */
  public void commit(String group, Map<TopicPartition, Long> offsets) {
    Map<TopicPartition, OffsetAndMetadata> positions = new HashMap<>();
    offsets.forEach((key, offset) -> positions.put(key, new OffsetAndMetadata(offset)));
    get(admin.alterConsumerGroupOffsets(group, positions).all());
  }

  /** Deletes a group whose members have been killed. */
  public void deleteGroup(String group) {
    if (!requireNonNull(get(admin.describeConsumerGroups(List.of(group)).all()).get(group))
        .members()
        .isEmpty()) {
      get(
          admin
              .removeMembersFromConsumerGroup(group, new RemoveMembersFromConsumerGroupOptions())
              .all());
    }
    get(admin.deleteConsumerGroups(List.of(group)).all());
  }

  /** Deletes this topic and a companion, as far as they exist. */
  public void deleteWith(String companion) {
    for (String each : List.of(name, companion)) {
      if (!describe(each).isEmpty()) {
        get(admin.deleteTopics(List.of(each)).all());
      }
    }
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }

  public boolean exists() {
    return !describe(name).isEmpty();
  }

  private List<TopicPartition> describe(String topic) {
    try {
      return requireNonNull(get(admin.describeTopics(List.of(topic)).allTopicNames()).get(topic))
          .partitions()
          .stream()
          .map(partition -> new TopicPartition(topic, partition.partition()))
          .toList();
    } catch (UnknownTopicOrPartitionException missing) {
      return List.of();
    }
  }

  private int maxRecordBytes() {
    ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, name);
    try {
      return Integer.parseInt(
          requireNonNull(get(admin.describeConfigs(List.of(resource)).all()).get(resource))
              .get(MAX_MESSAGE_BYTES_CONFIG)
              .value());
    } catch (TopicAuthorizationException mayOnlyWrite) {
      return KAFKA_DEFAULT_RECORD_BYTES;
    }
  }

  private <T> T get(KafkaFuture<T> future) {
    try {
      return future.toCompletionStage().toCompletableFuture().join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof TimeoutException) {
        throw new KafkaException(
            "No answer from Kafka at "
                + connection.bootstrapServers()
                + ". Check the address; if the cluster needs TLS or SASL, give --command-config.");
      }
      throw e.getCause() instanceof KafkaException cause ? cause : e;
    }
  }
}
