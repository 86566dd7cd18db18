package io.github.jellykafka.gateway.model;

import io.github.jellykafka.connect.Validation;
import io.vertx.core.net.PemKeyCertOptions;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.types.Password;
import org.jspecify.annotations.Nullable;

/** A connector's settings, with the rules that concern more than one of them. */
public abstract class Settings extends AbstractConfig {
  protected Settings(ConfigDef definition, Map<String, String> given) {
    super(definition, given, false);
  }

  /** Reports each broken rule, with the setting that it is about. */
  public abstract void conflicts(BiConsumer<String, String> report);

  /** Throws a {@code ConfigException} for the first broken rule. */
  public void check() {
    Validation.require(this::conflicts);
  }

  /** A setting's text; null if it is unset or blank. */
  public @Nullable String text(String name) {
    Object value = get(name);
    String text = value instanceof Password secret ? secret.value() : (String) value;
    return text == null || text.isBlank() ? null : text;
  }

  /** A setting as it was given, also one that only the worker defines; "" if it was not. */
  public String given(String name) {
    return Objects.toString(originals().get(name), "").strip();
  }

  /** The PEM files that two settings name; null unless both are set. */
  public @Nullable PemKeyCertOptions identity(String certificateSetting, String keySetting) {
    String certificate = text(certificateSetting);
    String key = text(keySetting);
    return certificate == null || key == null
        ? null
        : new PemKeyCertOptions().setCertPath(certificate).setKeyPath(key);
  }

  /** The rule that both settings are set, or neither. */
  public void together(String one, String other, BiConsumer<String, String> report) {
    if ((text(one) == null) != (text(other) == null)) {
      report.accept(
          text(one) == null ? one : other, "Set both " + one + " and " + other + ", or neither");
    }
  }
}
