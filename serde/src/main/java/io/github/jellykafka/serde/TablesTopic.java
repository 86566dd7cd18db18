package io.github.jellykafka.serde;

import static io.github.jellykafka.serde.TableClients.await;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/** Creates the tables topic, and checks that it will keep what is stored in it. */
final class TablesTopic {
  private static final int DEFAULT_RECORD_BYTES = 1 << 20;
  private static final int USUAL_REPLICAS = 3;

  private final Admin admin;
  private final String dataTopic;

  TablesTopic(Admin admin, String dataTopic) {
    this.admin = admin;
    this.dataTopic = dataTopic;
  }

  /** Throws unless the topic exists, or can be created, with the policy {@code compact} alone. */
  void require(String name) {
    if (name.equals(dataTopic)) {
      throw new KafkaException("it is also the data topic");
    }
    Config config;
    try {
      config = describe(name);
    } catch (UnknownTopicOrPartitionException missing) {
      if (create(name)) {
        return;
      }
      config = describe(name);
    }
    String policy = value(config, TopicConfig.CLEANUP_POLICY_CONFIG);
    if (!TopicConfig.CLEANUP_POLICY_COMPACT.equals(policy)) {
      throw new KafkaException(
          "its cleanup.policy is '" + policy + "', which would delete tables; set it to 'compact'");
    }
  }

  /** The data topic's limit on a record, or Kafka's default if the writer may not see it. */
  int recordBytes() {
    String limit = dataSetting(TopicConfig.MAX_MESSAGE_BYTES_CONFIG);
    return limit == null ? DEFAULT_RECORD_BYTES : Integer.parseInt(limit);
  }

  /** False if another writer was first. */
  private boolean create(String name) {
    Map<String, String> config = new HashMap<>();
    config.put(TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_COMPACT);
    String inSync = dataSetting(TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG);
    if (inSync != null) {
      config.put(TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG, inSync);
    }
    NewTopic topic = new NewTopic(name, Optional.of(1), Optional.of((short) replicas()));
    try {
      await(admin.createTopics(List.of(topic.configs(config))).all());
      return true;
    } catch (TopicExistsException e) {
      return false;
    }
  }

  /** As many as the data topic has; if that is not there yet, as the cluster allows up to three. */
  private int replicas() {
    try {
      return await(admin.describeTopics(List.of(dataTopic)).allTopicNames()).values().stream()
          .flatMap(topic -> topic.partitions().stream())
          .mapToInt(partition -> partition.replicas().size())
          .max()
          .orElseThrow();
    } catch (UnknownTopicOrPartitionException | AuthorizationException e) {
      return Math.min(USUAL_REPLICAS, await(admin.describeCluster().nodes()).size());
    }
  }

  private @Nullable String dataSetting(String name) {
    try {
      return value(describe(dataTopic), name);
    } catch (UnknownTopicOrPartitionException | AuthorizationException e) {
      return null;
    }
  }

  private Config describe(String topic) {
    ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
    return await(admin.describeConfigs(List.of(resource)).all()).values().iterator().next();
  }

  private static @Nullable String value(Config config, String name) {
    ConfigEntry entry = config.get(name);
    return entry == null ? null : entry.value();
  }
}
