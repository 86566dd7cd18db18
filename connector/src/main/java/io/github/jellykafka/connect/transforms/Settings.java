package io.github.jellykafka.connect.transforms;

import io.github.jellykafka.serde.PluginLoader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Function;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.Importance;
import org.apache.kafka.common.config.ConfigException;

/** The settings that several transforms have. */
final class Settings {
  static final String QUERY = "query";

  private static final String TIMEOUT = "timeout.ms";

  private Settings() {}

  /** Adds the query, which the worker then checks before it accepts a connector. */
  static ConfigDef withQuery(ConfigDef definition, String form, Function<String, ?> parse) {
    return withTimeout(
        definition.define(
            QUERY,
            ConfigDef.Type.STRING,
            ConfigDef.NO_DEFAULT_VALUE,
            acceptedBy(parse, "a SPARQL " + form),
            Importance.HIGH,
            "The SPARQL "
                + form
                + " query. Its dataset is one record, and it cannot use SERVICE or FROM."));
  }

  static ConfigDef withTimeout(ConfigDef definition) {
    return definition.define(
        TIMEOUT,
        ConfigDef.Type.LONG,
        10_000L,
        ConfigDef.Range.atLeast(1),
        Importance.LOW,
        "How long one record may take. A record that takes longer is an error.");
  }

  static Duration timeout(AbstractConfig config) {
    return Duration.ofMillis(config.getLong(TIMEOUT));
  }

  /** Valid is what is unset, or what the function takes without an IllegalArgumentException. */
  static ConfigDef.Validator acceptedBy(Function<String, ?> parse, String description) {
    return ConfigDef.LambdaValidator.with(
        (name, value) -> {
          try {
            if (value != null) {
              PluginLoader.call(() -> parse.apply((String) value));
            }
          } catch (IllegalArgumentException e) {
            throw new ConfigException(name + ": " + e.getMessage());
          }
        },
        () -> description);
  }

  /** Whether the first of two settings is set, when exactly one must be. */
  static boolean isFirstOf(AbstractConfig config, String first, String second) {
    boolean isFirst = config.values().get(first) != null;
    if (isFirst == (config.values().get(second) != null)) {
      throw new IllegalArgumentException("Set either " + first + " or " + second);
    }
    return isFirst;
  }

  static String readFile(AbstractConfig config, String name) {
    try {
      return Files.readString(Path.of(config.getString(name)));
    } catch (IOException e) {
      throw new ConfigException(name, config.getString(name), "Cannot read it as UTF-8: " + e);
    }
  }
}
