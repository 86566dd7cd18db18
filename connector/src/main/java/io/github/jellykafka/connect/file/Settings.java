package io.github.jellykafka.connect.file;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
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

  /** Reports the failure of each rule. */
  static void report(List<Rule> rules, BiConsumer<String, String> report) {
    for (Rule rule : rules) {
      try {
        rule.check().run();
      } catch (ConfigException e) {
        report.accept(rule.setting(), String.valueOf(e.getMessage()));
      }
    }
  }
}
