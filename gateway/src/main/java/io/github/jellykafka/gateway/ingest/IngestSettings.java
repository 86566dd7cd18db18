package io.github.jellykafka.gateway.ingest;

import static org.apache.kafka.common.config.ConfigDef.Range.atLeast;
import static org.apache.kafka.common.config.ConfigDef.Range.between;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.connect.InputConfig;
import io.github.jellykafka.connect.RecordLimits;
import io.github.jellykafka.connect.WorkerRules;
import io.github.jellykafka.gateway.model.Settings;
import io.github.jellykafka.rdf.RdfSyntax;
import io.github.jellykafka.serde.JellyConfig;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.Importance;
import org.apache.kafka.common.config.ConfigException;
import org.jspecify.annotations.Nullable;

/** The settings of the connectors that take RDF from clients. */
public final class IngestSettings {
  static final String BODY_BYTES = "input.max.bytes";

  private static final String CONVERTER = "value.converter";
  private static final String BUFFER_BYTES = "input.buffer.bytes";

  private final Settings settings;

  public IngestSettings(Settings settings) {
    this.settings = settings;
  }

  public static ConfigDef addTo(ConfigDef definition) {
    InputConfig.definition().configKeys().values().forEach(definition::define);
    return definition
        .define(
            BODY_BYTES,
            ConfigDef.Type.INT,
            8 << 20,
            between(1, 1 << 27),
            Importance.MEDIUM,
            "The largest body, gRPC frame or MQTT payload, both as sent and decompressed. Its statements may take 16 times as much on the heap, and at least 16 MiB. One whose parsing takes more than half of the heap is refused too.")
        .define(
            BUFFER_BYTES,
            ConfigDef.Type.LONG,
            64L << 20,
            atLeast(1),
            Importance.LOW,
            "The bytes that may wait to be parsed, and again those of statements that may wait for Kafka. Beyond them, senders are slowed or told to try again.")
        .define(
            RecordLimits.STATEMENTS,
            ConfigDef.Type.INT,
            10_000,
            atLeast(1),
            Importance.LOW,
            "The most statements in a record. A larger document becomes several records.")
        .define(
            RecordLimits.BYTES,
            ConfigDef.Type.INT,
            1_000_000,
            atLeast(16_384),
            Importance.LOW,
            RecordLimits.BYTES_DOC);
  }

  public void conflicts(BiConsumer<String, String> report) {
    try {
      InputConfig unused = new InputConfig(settings.originals());
    } catch (ConfigException e) {
      String message = String.valueOf(e.getMessage());
      report.accept(
          message.contains(InputConfig.BASE) ? InputConfig.BASE : InputConfig.CONTEXTS, message);
    }
    WorkerRules.checkSource(settings, report);
    if (bufferBytes() < bodyBytes()) {
      report.accept(BUFFER_BYTES, "It must be at least " + BODY_BYTES);
    }
  }

  public long bufferBytes() {
    return settings.getLong(BUFFER_BYTES);
  }

  String connector() {
    return settings.given("name");
  }

  Optional<RdfSyntax> syntax() {
    return Optional.ofNullable(settings.text(InputConfig.FORMAT)).flatMap(RdfSyntax::byName);
  }

  Map<String, Path> contexts() {
    return InputConfig.contextCopies(
        InputConfig.CONTEXTS, settings.getList(InputConfig.CONTEXTS), Path::of);
  }

  @Nullable String base() {
    return settings.text(InputConfig.BASE);
  }

  /**
   * The options that records are written with. Null if the connector leaves the converter to its
   * worker, whose settings a task cannot see.
   */
  @Nullable JellyOptions converterOptions() {
    String converter = settings.given(CONVERTER);
    if (converter.isEmpty()) {
      return null;
    }
    return converter.matches("(.*\\.)?Jelly(Converter)?")
        ? new JellyConfig(settings.originalsWithPrefix(CONVERTER + ".")).options()
        : JellyOptions.columns();
  }

  /** How to reach the cluster that records go to. Empty if the connector's settings do not say. */
  Map<String, Object> connection() {
    for (String client : List.of("producer.override.", CONVERTER + ".")) {
      Map<String, Object> connection =
          JellyConfig.connectionIn(settings.originalsWithPrefix(client));
      if (connection.containsKey("bootstrap.servers")) {
        return connection;
      }
    }
    return Map.of();
  }

  boolean hasTransforms() {
    return WorkerRules.hasTransforms(settings.originalsStrings());
  }

  int bodyBytes() {
    return settings.getInt(BODY_BYTES);
  }

  RecordLimits recordLimits() {
    return RecordLimits.of(settings);
  }
}
