package io.github.jellykafka.gateway;

import static java.util.Objects.requireNonNull;

import io.github.jellykafka.gateway.model.Settings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.apache.kafka.common.config.Config;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigValue;

/**
 * The answer to Connect's validate call, with each conflict beside the setting that it is about.
 */
final class Validation {
  private Validation() {}

  static Config of(
      ConfigDef definition,
      Map<String, String> given,
      Function<Map<String, String>, Settings> parser) {
    Map<String, ConfigValue> values = new LinkedHashMap<>();
    definition.validate(given).forEach(value -> values.put(value.name(), value));
    if (values.values().stream().allMatch(value -> value.errorMessages().isEmpty())) {
      parser
          .apply(given)
          .conflicts((name, problem) -> requireNonNull(values.get(name)).addErrorMessage(problem));
    }
    return new Config(new ArrayList<>(values.values()));
  }
}
