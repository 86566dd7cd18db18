package io.github.jellykafka.connect.file;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.kafka.common.config.Config;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;

/** What the two connectors' settings have in common. */
final class Settings {
  private Settings() {}

  /** Takes the names of these constants, in any case. */
  static ConfigDef.Validator oneOf(Enum<?>... constants) {
    return ConfigDef.CaseInsensitiveValidString.in(
        Arrays.stream(constants)
            .map(c -> c.name().toLowerCase(Locale.ROOT))
            .toArray(String[]::new));
  }

  static <E extends Enum<E>> E constant(Class<E> type, String value) {
    return Enum.valueOf(type, value.toUpperCase(Locale.ROOT));
  }

  /** A rule that needs more than one setting's value, and the setting that its failure is about. */
  record Rule(String setting, Runnable check) {}

  static boolean isValid(Config config) {
    return config.configValues().stream().allMatch(value -> value.errorMessages().isEmpty());
  }

  /** Adds the failure of each rule to a validation's result. */
  static void report(List<Rule> rules, Config config) {
    for (Rule rule : rules) {
      try {
        rule.check().run();
      } catch (ConfigException e) {
        config.configValues().stream()
            .filter(value -> value.name().equals(rule.setting()))
            .forEach(value -> value.addErrorMessage(e.getMessage()));
      }
    }
  }
}
