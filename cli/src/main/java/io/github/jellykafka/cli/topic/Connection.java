package io.github.jellykafka.cli.topic;

import static java.util.Objects.requireNonNull;

import io.github.jellykafka.cli.embedded.Worker;
import io.github.jellykafka.serde.JellyConfig;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/**
 * Makes the clients of one cluster: with the tuning of the worker example in {@code config/}, and
 * the user's settings over that. Not a record, whose {@code toString} would show passwords.
 */
public final class Connection {
  /** The tables topic of the worker examples. */
  public static final String USUAL_TABLES_TOPIC = "jelly-tables";

  private static final Pattern ACCESS =
      Pattern.compile(
          "(bootstrap|security|ssl|sasl|jelly)\\..+|config\\.providers.*|client\\.dns\\.lookup");
  private static final String PATIENCE_MS = "30000";

  private final Map<String, String> settings;

  public Connection(Map<String, String> settings) {
    this.settings = Map.copyOf(settings);
  }

  public Map<String, String> settings() {
    return settings;
  }

  /**
   * Only the settings that connect and that find shared tables, for a program with its own tuning.
   */
  public Map<String, String> access() {
    Map<String, String> access = new HashMap<>(settings);
    access.keySet().removeIf(key -> !ACCESS.matcher(key).matches());
    return access;
  }

  public String bootstrapServers() {
    return requireNonNull(settings.get("bootstrap.servers"));
  }

  /** With the tables topic that an option names, else that of the settings, else the fallback. */
  public Connection withTablesTopic(@Nullable String chosen, @Nullable String fallback) {
    Map<String, String> changed = new HashMap<>(settings);
    if (chosen != null) {
      changed.put(JellyConfig.TABLES_TOPIC, chosen);
    } else if (fallback != null) {
      changed.putIfAbsent(JellyConfig.TABLES_TOPIC, fallback);
    }
    return new Connection(changed);
  }

  Admin admin() {
    Map<String, Object> all = new HashMap<>(settings);
    if (!all.containsKey("request.timeout.ms")) {
      all.putIfAbsent("default.api.timeout.ms", PATIENCE_MS);
    }
    return Admin.create(all);
  }

  KafkaProducer<byte[], byte[]> producer(int maxRecordBytes) {
    Map<String, Object> all = tuned("producer.");
    all.putIfAbsent("max.request.size", maxRecordBytes);
    return new KafkaProducer<>(all, new ByteArraySerializer(), new ByteArraySerializer());
  }

  /** A consumer outside any group, which fails rather than skip what retention has removed. */
  KafkaConsumer<byte[], byte[]> consumer() {
    Map<String, Object> all = tuned("consumer.");
    all.remove("group.id");
    all.put("enable.auto.commit", false);
    all.put("auto.offset.reset", "none");
    all.put("allow.auto.create.topics", false);
    return new KafkaConsumer<>(all, new ByteArrayDeserializer(), new ByteArrayDeserializer());
  }

  private Map<String, Object> tuned(String prefix) {
    Map<String, Object> all = new HashMap<>();
    Worker.Mode.STANDALONE
        .exampleSettings()
        .forEach(
            (key, value) -> {
              if (key.startsWith(prefix)) {
                all.put(key.substring(prefix.length()), value);
              }
            });
    all.putAll(settings);
    return all;
  }
}
