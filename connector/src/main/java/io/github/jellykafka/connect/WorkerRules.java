package io.github.jellykafka.connect;

import java.util.Map;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;

/**
 * Rules on the settings that a worker reads from a connector's configuration. Under each refused
 * combination the worker would lose or invent data, and still show the task as running.
 */
public final class WorkerRules {
  public static final String ISOLATION = "consumer.override.isolation.level";
  private static final String WORKER_ISOLATION = "worker.isolation.level";
  private static final String TOLERANCE = "errors.tolerance";
  private static final String CONVERTER = "value.converter";

  /** Kafka's converters for values that are text or bytes already, by class name or alias. */
  private static final Pattern PLAIN_CONVERTER =
      Pattern.compile("(org\\.apache\\.kafka\\..*\\.)?(String|ByteArray)(Converter)?");

  /** Ends a sentence about a converter that cannot write statements. */
  static final String USE_OUR_CONVERTER =
      "cannot write statements. Set " + CONVERTER + "=" + JellyConverter.class.getName();

  private WorkerRules() {}

  /** Adds the settings that {@link #checkSink} reads. */
  public static ConfigDef withSinkSettings(ConfigDef definition) {
    return definition.define(
        WORKER_ISOLATION,
        ConfigDef.Type.STRING,
        null,
        ConfigDef.ValidString.in(null, "read_committed"),
        ConfigDef.Importance.LOW,
        "Only for a worker that forbids `"
            + ISOLATION
            + "`: your word that the worker's own file has `consumer.isolation.level=read_committed`. It changes nothing.");
  }

  /** For a sink that writes what the worker's consumer gives it. */
  public static void checkSink(Map<String, String> given, BiConsumer<String, String> report) {
    if (text(given, ISOLATION).isEmpty() && text(given, WORKER_ISOLATION).isEmpty()) {
      report.accept(
          ISOLATION,
          "Add %s=read_committed to the connector. By default a worker also hands a sink the records of aborted transactions, and a sink cannot see its worker's settings"
              .formatted(ISOLATION));
    }
  }

  /** For a source whose clients can be told of a lost record. */
  public static void checkSource(AbstractConfig config, BiConsumer<String, String> report) {
    Map<String, String> given = config.originalsStrings();
    if (toleratesErrors(given) && hasTransforms(given)) {
      report.accept(
          TOLERANCE,
          "Remove errors.tolerance=all, or move the transforms to a sink. With both, a source cannot tell a record that the worker lost from one that a transform filtered out");
    }
    // A transform may make text of the statements.
    if (!hasTransforms(given) && PLAIN_CONVERTER.matcher(text(given, CONVERTER)).matches()) {
      report.accept(CONVERTER, text(given, CONVERTER) + " " + USE_OUR_CONVERTER);
    }
    try {
      RecordLimits unused = RecordLimits.of(config);
    } catch (ConfigException e) {
      report.accept(RecordLimits.BYTES, String.valueOf(e.getMessage()));
    }
  }

  /** For a source that goes on from its stored offsets. */
  public static void checkResumingSource(AbstractConfig config, BiConsumer<String, String> report) {
    checkSource(config, report);
    if (toleratesErrors(config.originalsStrings()) && !hasTransforms(config.originalsStrings())) {
      report.accept(
          TOLERANCE,
          "Remove errors.tolerance=all. With it a worker drops a record that it cannot send, and may store the offsets of later ones before it tells the source");
    }
  }

  public static boolean hasTransforms(Map<String, String> given) {
    return !text(given, "transforms").isEmpty();
  }

  private static boolean toleratesErrors(Map<String, String> given) {
    return text(given, TOLERANCE).equalsIgnoreCase("all");
  }

  private static String text(Map<String, String> given, String name) {
    String value = given.get(name);
    return value == null ? "" : value.strip();
  }
}
