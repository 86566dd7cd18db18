package io.github.jellykafka.serde;

import static io.github.jellykafka.serde.TableClients.await;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.CreateTopicsResult;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/** Creates, describes and mends the tables topic. */
final class TablesTopic {
  private static final int DEFAULT_RECORD_BYTES = 1 << 20;
  private static final int USUAL_REPLICAS = 3;

  private final Admin admin;
  private final String name;

  TablesTopic(Admin admin, String name) {
    this.admin = admin;
    this.name = name;
  }

  /** As {@link TableStore#open}. */
  TableStore.Log open(String dataTopic) {
    if (name.equals(dataTopic)) {
      throw new KafkaException("it is also the data topic");
    }
    String limit = setting(dataTopic, TopicConfig.MAX_MESSAGE_BYTES_CONFIG);
    int recordBytes = limit == null ? DEFAULT_RECORD_BYTES : Integer.parseInt(limit);
    try {
      return look(recordBytes);
    } catch (UnknownTopicOrPartitionException missing) {
      try {
        String id = create(dataTopic).toString();
        return new TableStore.Log(id, 0, 0, TopicConfig.CLEANUP_POLICY_COMPACT, recordBytes);
      } catch (TopicExistsException anotherWriterWasFirst) {
        return lookAtNew(recordBytes);
      } catch (KafkaException e) {
        throw new UnknownTopicOrPartitionException(
            "it does not exist, and cannot be created: " + e.getMessage(), e);
      }
    }
  }

  Void compact() {
    ConfigEntry policy =
        new ConfigEntry(TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_COMPACT);
    AlterConfigOp set = new AlterConfigOp(policy, AlterConfigOp.OpType.SET);
    return await(admin.incrementalAlterConfigs(Map.of(resource(name), List.of(set))).all());
  }

  private TableStore.Log look(int recordBytes) {
    String policy = String.valueOf(value(describe(name), TopicConfig.CLEANUP_POLICY_CONFIG));
    return new TableStore.Log(
        description(name).topicId().toString(),
        offset(OffsetSpec.earliest()),
        offset(OffsetSpec.latest()),
        policy,
        recordBytes);
  }

  /** A broker may not know of a new topic yet, which does not mean that it is gone. */
  private TableStore.Log lookAtNew(int recordBytes) {
    try {
      return look(recordBytes);
    } catch (UnknownTopicOrPartitionException e) {
      throw new KafkaException("it has only just been created", e);
    }
  }

  private long offset(OffsetSpec which) {
    TopicPartition first = new TopicPartition(name, 0);
    return await(admin.listOffsets(Map.of(first, which)).partitionResult(first)).offset();
  }

  private Uuid create(String dataTopic) {
    Map<String, String> config = new HashMap<>();
    config.put(TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_COMPACT);
    String inSync = setting(dataTopic, TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG);
    if (inSync != null) {
      config.put(TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG, inSync);
    }
    NewTopic topic = new NewTopic(name, Optional.of(1), Optional.of((short) replicas(dataTopic)));
    CreateTopicsResult created = admin.createTopics(List.of(topic.configs(config)));
    await(created.all());
    return await(created.topicId(name));
  }

  /** As many as the data topic has; if that is not there yet, as the cluster allows up to three. */
  private int replicas(String dataTopic) {
    try {
      return description(dataTopic).partitions().stream()
          .mapToInt(partition -> partition.replicas().size())
          .max()
          .orElseThrow();
    } catch (UnknownTopicOrPartitionException | AuthorizationException e) {
      return Math.min(USUAL_REPLICAS, await(admin.describeCluster().nodes()).size());
    }
  }

  /** Null if the topic is not there yet, or the writer may not see it. */
  private @Nullable String setting(String dataTopic, String key) {
    try {
      return value(describe(dataTopic), key);
    } catch (UnknownTopicOrPartitionException | AuthorizationException e) {
      return null;
    }
  }

  private Config describe(String topic) {
    return await(admin.describeConfigs(List.of(resource(topic))).all()).values().iterator().next();
  }

  private TopicDescription description(String topic) {
    return await(admin.describeTopics(List.of(topic)).allTopicNames()).values().iterator().next();
  }

  private static ConfigResource resource(String topic) {
    return new ConfigResource(ConfigResource.Type.TOPIC, topic);
  }

  private static @Nullable String value(Config config, String name) {
    ConfigEntry entry = config.get(name);
    return entry == null ? null : entry.value();
  }
}
