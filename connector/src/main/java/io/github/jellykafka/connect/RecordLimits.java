package io.github.jellykafka.connect;

import io.github.jellykafka.serde.ProducerLimit;
import java.util.OptionalInt;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigException;

/**
 * How large a source's records may be.
 *
 * @param bytes of a whole record as Kafka counts it, with its key and headers
 */
public record RecordLimits(int statements, int bytes) {
  public static final String STATEMENTS = "record.max.statements";
  public static final String BYTES = "record.max.bytes";

  /** What to do about a statement that fits in no record. */
  public static final String REMEDY =
      "Raise %s, %s and the topic's max.message.bytes".formatted(BYTES, ProducerLimit.IN_CONNECTOR);

  /** The manual's words on {@value #BYTES}. */
  public static final String BYTES_DOC =
      "The most bytes in a Jelly record, with its key and headers. A lower `"
          + ProducerLimit.IN_CONNECTOR
          + "` takes its place. To go over 1 MiB, raise that setting and the topic's `max.message.bytes` too.";

  /**
   * The limits in a connector's settings, lowered to what its producer sends.
   *
   * @throws ConfigException if they ask for more than a producer sends by default
   */
  public static RecordLimits of(AbstractConfig connector) {
    int wanted = connector.getInt(BYTES);
    OptionalInt producer = ProducerLimit.ofConnector(connector.originals());
    if (producer.isEmpty() && wanted > ProducerLimit.DEFAULT_BYTES) {
      throw new ConfigException(
          BYTES,
          wanted,
          "A producer sends at most 1 MiB unless told otherwise: raise "
              + ProducerLimit.IN_CONNECTOR
              + " too, and the topic's max.message.bytes");
    }
    return new RecordLimits(
        connector.getInt(STATEMENTS), Math.min(wanted, producer.orElse(wanted)));
  }
}
