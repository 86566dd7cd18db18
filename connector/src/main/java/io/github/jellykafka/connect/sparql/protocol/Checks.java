package io.github.jellykafka.connect.sparql.protocol;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.kafka.common.config.Config;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.ConfigValue;
import org.apache.kafka.common.config.types.Password;

/** Validation of settings, each alone and against one another. */
public final class Checks {
  /** An absolute IRI that can stand in a request. */
  public static final ConfigDef.Validator IRI = text("an absolute IRI", TermText::iri);

  private Checks() {}

  /** A rule for a text setting, broken by an exception. The value is never shown. */
  public static ConfigDef.Validator text(String description, Consumer<String> rule) {
    return ConfigDef.LambdaValidator.with(
        (name, value) -> {
          try {
            if (value != null) {
              rule.accept(value instanceof Password secret ? secret.value() : (String) value);
            }
          } catch (RuntimeException e) {
            throw new ConfigException("Invalid " + name + ": " + e.getMessage());
          }
        },
        () -> description);
  }

  /** The answer to Connect's validate call, with each conflict beside the setting it concerns. */
  public static Config validate(
      ConfigDef definition,
      Map<String, String> settings,
      Function<Map<String, String>, EndpointConfig> parser) {
    List<ConfigValue> values = definition.validate(settings);
    if (values.stream().allMatch(value -> value.errorMessages().isEmpty())) {
      Map<String, String> conflicts = parser.apply(settings).conflicts();
      for (ConfigValue value : values) {
        if (conflicts.containsKey(value.name())) {
          value.addErrorMessage(conflicts.get(value.name()));
        }
      }
    }
    return new Config(values);
  }
}
