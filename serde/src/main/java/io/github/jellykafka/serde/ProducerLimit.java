package io.github.jellykafka.serde;

import java.util.Map;
import java.util.OptionalInt;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigDef;

/** Reads the size of the largest record that a producer sends from the settings of its host. */
public final class ProducerLimit {
  /** What a producer sends unless it is told otherwise. */
  public static final int DEFAULT_BYTES = 1 << 20;

  private static final String IN_CLIENT = ProducerConfig.MAX_REQUEST_SIZE_CONFIG;
  private static final String IN_STREAMS = "producer." + IN_CLIENT;

  /** The setting by which a connector changes the limit. */
  public static final String IN_CONNECTOR = "producer.override." + IN_CLIENT;

  private ProducerLimit() {}

  /** The limit that a connector's settings state, if they do. */
  public static OptionalInt ofConnector(Map<String, ?> settings) {
    return read(settings, IN_CONNECTOR);
  }

  /** The limit of the producer or Streams application that has passed its settings on. */
  static int ofClient(Map<String, ?> settings) {
    return read(settings, IN_STREAMS).orElse(read(settings, IN_CLIENT).orElse(DEFAULT_BYTES));
  }

  private static OptionalInt read(Map<String, ?> settings, String name) {
    Object value = settings.get(name);
    return value == null
        ? OptionalInt.empty()
        : OptionalInt.of((Integer) ConfigDef.parseType(name, value, ConfigDef.Type.INT));
  }
}
