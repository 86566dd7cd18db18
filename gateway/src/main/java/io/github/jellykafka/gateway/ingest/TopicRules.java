package io.github.jellykafka.gateway.ingest;

import io.github.jellykafka.connect.RecordLimits;
import io.github.jellykafka.gateway.model.Refusal;
import io.github.jellykafka.gateway.model.Refusal.Reason;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.DescribeConfigsOptions;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.AuthorizationException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What each topic demands of a record. A record that Kafka refuses fails the task, so one client
 * must not be able to send it. Thread-safe.
 */
final class TopicRules implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(TopicRules.class);
  private static final int TIMEOUT_MILLIS = 5000;
  private static final long REFRESH_NANOS = TimeUnit.SECONDS.toNanos(10);

  private record Rules(boolean needsKey, int bytes) {
    static final Rules UNKNOWN = new Rules(false, Integer.MAX_VALUE);
  }

  private final RecordLimits limits;
  private final @Nullable Admin admin;
  private final Map<String, Topic> topics = new ConcurrentHashMap<>();

  TopicRules(IngestSettings settings) {
    this.limits = settings.recordLimits();
    // A transform may give a record another key or topic.
    this.admin = settings.hasTransforms() ? null : connect(settings.connection());
  }

  /**
   * The limits of the records. It waits for Kafka only when it first meets a topic.
   *
   * @throws Refusal if the topic takes no record with this key
   */
  RecordLimits limitsFor(Destination destination) {
    if (admin == null) {
      return limits;
    }
    Rules rules = topics.computeIfAbsent(destination.topic(), Topic::new).rules(admin);
    if (rules.needsKey() && destination.key() == null) {
      throw new Refusal(Reason.UNFIT, "The topic is compacted, so it takes nothing without a key");
    }
    return new RecordLimits(limits.statements(), Math.min(limits.bytes(), rules.bytes()));
  }

  @Override
  public void close() {
    if (admin != null) {
      admin.close(Duration.ZERO);
    }
  }

  private static @Nullable Admin connect(Map<String, Object> connection) {
    try {
      return connection.isEmpty() ? null : Admin.create(connection);
    } catch (KafkaException e) {
      LOG.warn("The topics' settings cannot be read, so records are not checked against them", e);
      return null;
    }
  }

  private static final class Topic {
    private final ConfigResource resource;
    private final CompletableFuture<Void> tried = new CompletableFuture<>();
    private volatile Rules rules = Rules.UNKNOWN;
    private long due = System.nanoTime();

    Topic(String name) {
      resource = new ConfigResource(ConfigResource.Type.TOPIC, name);
    }

    Rules rules(Admin admin) {
      if (isDue()) {
        admin
            .describeConfigs(
                List.of(resource), new DescribeConfigsOptions().timeoutMs(TIMEOUT_MILLIS))
            .all()
            .toCompletionStage()
            .thenAccept(found -> found.values().forEach(this::learn))
            .whenComplete((done, failure) -> answered(failure));
      }
      tried.join();
      return rules;
    }

    private synchronized boolean isDue() {
      boolean isDue = System.nanoTime() - due >= 0;
      if (isDue) {
        due = System.nanoTime() + REFRESH_NANOS;
      }
      return isDue;
    }

    private void learn(Config config) {
      ConfigEntry policy = config.get(TopicConfig.CLEANUP_POLICY_CONFIG);
      ConfigEntry bytes = config.get(TopicConfig.MAX_MESSAGE_BYTES_CONFIG);
      rules =
          new Rules(
              policy.value().contains(TopicConfig.CLEANUP_POLICY_COMPACT),
              Integer.parseInt(bytes.value()));
    }

    /** A topic may not exist until its first record, so other failures are usual. */
    private void answered(@Nullable Throwable failure) {
      if (tried.complete(null)
          && failure != null
          && failure.getCause() instanceof AuthorizationException) {
        LOG.warn(
            "Records are not checked against the settings of the topic {}: grant DescribeConfigs on it",
            resource.name());
      }
    }
  }
}
