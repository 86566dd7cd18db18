package io.github.jellykafka.cli.run;

import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.connect.connector.Connector;
import org.jspecify.annotations.Nullable;

/** The settings of one connector while they are being put together. */
final class ConnectorSettings {
  private final Connector connector;
  private final Map<String, String> values = new HashMap<>();

  ConnectorSettings(Connector connector) {
    this.connector = connector;
    values.put("connector.class", connector.getClass().getName());
  }

  /** Sets a value, unless it is null. */
  ConnectorSettings with(String key, @Nullable String value) {
    if (value != null) {
      values.put(key, value);
    }
    return this;
  }

  /** Whether this is a setting of the connector's own. */
  boolean defines(String key) {
    return connector.config().names().contains(key);
  }

  @Nullable String get(String key) {
    return values.get(key);
  }

  Map<String, String> toMap() {
    return Map.copyOf(values);
  }
}
