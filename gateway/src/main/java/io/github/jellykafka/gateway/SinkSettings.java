package io.github.jellykafka.gateway;

import static org.apache.kafka.common.config.ConfigDef.Range.atLeast;
import static org.apache.kafka.common.config.ConfigDef.Range.between;

import io.github.jellykafka.gateway.model.Settings;
import io.github.jellykafka.gateway.server.ServerSettings;
import io.github.jellykafka.gateway.stream.Selection;
import io.github.jellykafka.gateway.stream.StreamLimits;
import io.github.jellykafka.serde.UnknownSettings;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.Importance;
import org.apache.kafka.connect.sink.SinkConnector;

/** The settings of the gateway sink. */
final class SinkSettings extends Settings {
  private static final String KAFKA = "gateway.kafka.";
  private static final String SERVERS = KAFKA + "bootstrap.servers";
  private static final String WINDOW = "gateway.window.max.ms";
  private static final String MEMORY = "gateway.memory.bytes";
  private static final String HEARTBEAT = "gateway.heartbeat.ms";
  private static final String STALL = "gateway.slow.timeout.ms";
  private static final String MAX_AGE = "gateway.latest.max.age.seconds";

  /** A stream of the items of a topic that the selection keeps. */
  record StreamDefinition(String topic, Selection selection) {}

  SinkSettings(Map<String, String> given) {
    super(definition(), given);
  }

  static ConfigDef definition() {
    return ServerSettings.addTo(new ConfigDef())
        .define(
            SERVERS,
            ConfigDef.Type.STRING,
            ConfigDef.NO_DEFAULT_VALUE,
            new ConfigDef.NonEmptyString(),
            Importance.HIGH,
            "The Kafka cluster. Every server reads all partitions with clients of its own, to which the worker's settings do not apply. Any other consumer or converter setting, such as `security.protocol` or `input.format`, takes the prefix `"
                + KAFKA
                + "` too.")
        .define(
            KAFKA + "jelly.tables.topic",
            ConfigDef.Type.STRING,
            null,
            Importance.HIGH,
            "The topic of shared tables, if the writers use one.")
        .define(
            DerivedStream.STREAMS,
            ConfigDef.Type.LIST,
            List.of(),
            Importance.MEDIUM,
            "The names of derived streams. Each has `gateway.streams.NAME.topic`, which may be left out if there is only one, and at least one filter: `.vocabulary` (IRI prefixes), `.sources` (items' sources) or `.ask` (a SPARQL ASK). An item must pass all. A stream with the name of a topic is served in place of it.")
        .define(
            WINDOW,
            ConfigDef.Type.LONG,
            750L,
            between(0, 60_000),
            Importance.MEDIUM,
            "The longest that an item waits to be sent with later ones. The wait grows with the time that sending takes, so it is near 0 with few subscribers.")
        .define(
            MEMORY,
            ConfigDef.Type.LONG,
            32L << 20,
            atLeast(0),
            Importance.MEDIUM,
            "The heap that each stream may use for recent items and their serialized forms. Older items are read from Kafka.")
        .define(
            HEARTBEAT,
            ConfigDef.Type.LONG,
            15_000L,
            between(250, 60_000),
            Importance.LOW,
            "How often subscribers of a quiet stream are sent its current id.")
        .define(
            STALL,
            ConfigDef.Type.LONG,
            30_000L,
            atLeast(100),
            Importance.LOW,
            "How long a client may take none of the data that waits for it before it is disconnected.")
        .define(
            MAX_AGE,
            ConfigDef.Type.INT,
            1,
            atLeast(0),
            Importance.LOW,
            "How long caches may keep `/streams/NAME/latest`.");
  }

  @Override
  public void conflicts(BiConsumer<String, String> report) {
    UnknownSettings.in(originals(), definition(), KAFKA, DerivedStream.STREAMS + ".")
        .forEach(report);
    server().conflicts(report);
    if (topics().isEmpty()) {
      report.accept(
          DerivedStream.STREAMS,
          "List the topics to serve in topics; topics.regex could expose others");
      return;
    }
    if (!given("transforms").isEmpty()) {
      report.accept(
          DerivedStream.STREAMS,
          "Transforms do not apply to what the gateway serves; filter with derived streams");
    }
    for (String setting : originals().keySet()) {
      if (setting.startsWith(DerivedStream.STREAMS + ".")
          && derived().stream().noneMatch(stream -> stream.owns(setting))) {
        report.accept(
            DerivedStream.STREAMS, setting + " is not a setting of any stream that is listed here");
      }
    }
    try {
      streams();
    } catch (IllegalArgumentException e) {
      report.accept(DerivedStream.STREAMS, String.valueOf(e.getMessage()));
    }
  }

  ServerSettings server() {
    return new ServerSettings(this);
  }

  /** By name. */
  Map<String, StreamDefinition> streams() {
    Map<String, StreamDefinition> streams = new LinkedHashMap<>();
    topics().forEach(topic -> streams.put(topic, new StreamDefinition(topic, Selection.ALL)));
    derived()
        .forEach(
            stream ->
                streams.put(
                    stream.name(),
                    new StreamDefinition(stream.topic(topics()), stream.selection())));
    return streams;
  }

  Map<String, Object> kafka() {
    return new HashMap<>(originalsWithPrefix(KAFKA));
  }

  StreamLimits limits() {
    return new StreamLimits(
        getLong(MEMORY),
        Duration.ofMillis(getLong(WINDOW)),
        Duration.ofMillis(getLong(HEARTBEAT)),
        Duration.ofMillis(getLong(STALL)));
  }

  Duration maxAge() {
    return Duration.ofSeconds(getInt(MAX_AGE));
  }

  private List<String> topics() {
    return Arrays.stream(given(SinkConnector.TOPICS_CONFIG).split(","))
        .map(String::strip)
        .filter(topic -> !topic.isEmpty())
        .toList();
  }

  private List<DerivedStream> derived() {
    return getList(DerivedStream.STREAMS).stream()
        .map(name -> new DerivedStream(name, this))
        .toList();
  }
}
