package io.github.jellykafka.connect;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.kafka.common.config.Config;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.ConfigValue;

/** The answer to Connect's validate call, with each problem beside the setting that it is about. */
public final class Validation {
  /** Checks that need more than one setting's own value. */
  public interface Rules {
    /** Reports each broken rule: the setting that it is about, and the problem. */
    void check(BiConsumer<String, String> report);
  }

  private Validation() {}

  /** Each set of rules runs only if nothing is wrong so far, and so can rely on that. */
  public static Config of(ConfigDef definition, Map<String, String> given, Rules... stages) {
    Map<String, ConfigValue> values = new LinkedHashMap<>(definition.validateAll(given));
    for (Rules rules : stages) {
      if (values.values().stream().allMatch(value -> value.errorMessages().isEmpty())) {
        // A problem may be with one of the worker's settings, or with a name that is no setting.
        rules.check(
            (name, problem) ->
                values.computeIfAbsent(name, ConfigValue::new).addErrorMessage(problem));
      }
    }
    return new Config(List.copyOf(values.values()));
  }

  /**
   * Throws a {@link ConfigException} for the first broken rule. A worker does not validate the
   * connectors that it has stored, so connectors and tasks call this when they start.
   */
  public static void require(Rules rules) {
    rules.check(
        (name, problem) -> {
          throw new ConfigException(name + ": " + problem);
        });
  }
}
