package io.github.jellykafka.connect.sparql.protocol;

import java.util.function.Consumer;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.types.Password;

/** Validators of single settings. */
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
}
