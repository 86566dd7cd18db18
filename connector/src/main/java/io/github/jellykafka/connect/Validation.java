package io.github.jellykafka.connect;

import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.kafka.common.config.Config;
import org.apache.kafka.common.config.ConfigDef;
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
    List<ConfigValue> values = definition.validate(given);
    for (Rules rules : stages) {
      if (values.stream().allMatch(value -> value.errorMessages().isEmpty())) {
        rules.check(
            (name, problem) ->
                values.stream()
                    .filter(value -> value.name().equals(name))
                    .findFirst()
                    .orElseThrow()
                    .addErrorMessage(problem));
      }
    }
    return new Config(values);
  }
}
