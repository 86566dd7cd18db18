package io.github.jellykafka.gateway;

import static org.apache.kafka.common.config.ConfigDef.Range.between;

import io.github.jellykafka.gateway.ingest.IngestSettings;
import io.github.jellykafka.gateway.model.Settings;
import io.github.jellykafka.gateway.server.ServerSettings;
import io.github.jellykafka.serde.UnknownSettings;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.Importance;

/** The settings of the gateway source. */
final class SourceSettings extends Settings {
  private static final String TOPICS = "gateway.topics";
  private static final String TIMEOUT = "gateway.ack.timeout.ms";

  SourceSettings(Map<String, String> given) {
    super(definition(), given);
  }

  static ConfigDef definition() {
    ConfigDef own =
        new ConfigDef()
            .define(
                TOPICS,
                ConfigDef.Type.LIST,
                ConfigDef.NO_DEFAULT_VALUE,
                Importance.HIGH,
                "The topics that clients may publish to.")
            .define(
                TIMEOUT,
                ConfigDef.Type.LONG,
                30_000L,
                between(1, 60_000),
                Importance.LOW,
                "How long a client waits for room in the buffer, and again for Kafka, before it is told to try again.");
    return IngestSettings.addTo(ServerSettings.addTo(own));
  }

  @Override
  public void conflicts(BiConsumer<String, String> report) {
    UnknownSettings.in(originals(), definition()).forEach(report);
    server().conflicts(report);
    ingest().conflicts(report);
    if (given(TOPICS).isEmpty()
        || !topics().stream().allMatch(topic -> topic.matches("[\\w.-]{1,249}"))) {
      report.accept(
          TOPICS,
          "List at least one topic, with only letters, digits, '.', '_' and '-' in its name");
    }
  }

  ServerSettings server() {
    return new ServerSettings(this);
  }

  IngestSettings ingest() {
    return new IngestSettings(this);
  }

  List<String> topics() {
    return getList(TOPICS);
  }

  Duration timeout() {
    return Duration.ofMillis(getLong(TIMEOUT));
  }
}
