package io.github.jellykafka.streams;

import io.github.jellykafka.serde.TablesUnavailableException;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.common.config.AbstractConfig;

/** What the two exception handlers have in common. */
final class Handlers {
  private Handlers() {}

  /** Streams and users' processors wrap what a serde throws. */
  static boolean tablesUnavailable(Exception exception) {
    return ExceptionUtils.indexOfType(exception, TablesUnavailableException.class) >= 0;
  }

  /** The configured handler that a setting names. */
  static <T> T delegate(Map<String, ?> settings, String name, Class<T> type) {
    return new AbstractConfig(JellyStreamsConfig.definition(), new HashMap<>(settings), false)
        .getConfiguredInstance(name, type);
  }
}
