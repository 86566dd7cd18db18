package io.github.jellykafka.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.connect.StatementView.Inbound;
import io.github.jellykafka.connect.StatementView.Outbound;
import io.github.jellykafka.functions.HeaderFilter;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.data.Values;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/** Moves an {@link RdfBatch} into and out of the value of a Connect record. */
public final class RdfValues {
  /** An optional array of statement structs. */
  public static final Schema SCHEMA =
      SchemaBuilder.array(StatementStructs.STATEMENT)
          .name("io.github.jellykafka.Statements")
          .version(1)
          .optional()
          .build();

  /** The header that names the file, endpoint or client that a record comes from. */
  public static final String SOURCE_HEADER = HeaderFilter.SOURCE;

  private RdfValues() {}

  /** The batch as a value of {@link #SCHEMA}. No struct is built until someone reads one. */
  public static List<Struct> toConnect(RdfBatch batch) {
    return new StatementView(batch, new Inbound(0, 0, null));
  }

  /**
   * The value of a source's record. Records with one key reach one partition, whose encoder state
   * they use.
   *
   * @param valueRoom the bytes that the producer is sure to take as the value
   */
  public static List<Struct> toSourceValue(RdfBatch batch, @Nullable String key, int valueRoom) {
    return new StatementView(batch, new Outbound(null, key, valueRoom));
  }

  /** A record like this one with another key and these statements: the result of a transform. */
  public static <R extends ConnectRecord<R>> R newRecord(
      R record, @Nullable Schema keySchema, @Nullable Object key, RdfBatch batch) {
    return record.newRecord(
        record.topic(),
        record.kafkaPartition(),
        keySchema,
        key,
        SCHEMA,
        record instanceof SinkRecord
            ? new StatementView(
                batch, new Inbound(checksumOf(record), bytesOf(record), HeaderText.inTopic(record)))
            : new StatementView(
                batch,
                new Outbound(
                    record.kafkaPartition(),
                    key instanceof String text ? text : null,
                    valueRoomOf(record))),
        record.timestamp());
  }

  /**
   * The statements of a record whose value is a view, statement structs or RDF text; null for a
   * tombstone. The blank nodes that are local to a sink record are named after its position, so a
   * redelivery gives the same labels.
   *
   * @throws DataException if the value is not RDF
   */
  public static @Nullable RdfBatch toBatch(ConnectRecord<?> record) {
    return Defaults.READER.read(record);
  }

  /**
   * The text of a record whose Content-Type is {@code application/rdf-patch}, or else null.
   *
   * @throws DataException if it is not UTF-8
   */
  public static @Nullable String patchOf(ConnectRecord<?> record) {
    return record.value() instanceof List
        ? null
        : ValueReader.patchOf(record.valueSchema(), record.value(), ContentType.of(record));
  }

  /** The key as text, whichever key converter made it. */
  public static @Nullable String keyOf(ConnectRecord<?> record) {
    return asText(record.key());
  }

  /**
   * A checksum of the value that a sink's record has in its topic. The plugin's transforms do not
   * change it. It is stored, so it stays the same in every release.
   */
  public static long checksumOf(ConnectRecord<?> record) {
    Inbound inbound = StatementView.inbound(record.value());
    if (inbound != null) {
      return inbound.checksum();
    }
    if (TextValues.syntaxOf(record.valueSchema()) != null) {
      // The converter made this text, and may label its blank nodes otherwise the next time.
      return 0;
    }
    byte[] bytes = Payloads.bytes(record.value());
    return Payloads.checksum(
        bytes != null ? bytes : String.valueOf(asText(record.value())).getBytes(UTF_8));
  }

  /**
   * About the size of the value that a sink's record has in its topic. The worker keeps those bytes
   * for as long as the sink keeps the record, however little a transform has left of it.
   */
  public static int bytesOf(ConnectRecord<?> record) {
    Inbound inbound = StatementView.inbound(record.value());
    if (inbound != null) {
      return inbound.bytes();
    }
    if (record.value() instanceof String text) {
      return text.length();
    }
    byte[] bytes = Payloads.bytes(record.value());
    return bytes == null ? 0 : bytes.length;
  }

  private static int valueRoomOf(ConnectRecord<?> record) {
    Outbound outbound = StatementView.outbound(record.value());
    return outbound == null ? Integer.MAX_VALUE : outbound.valueRoom();
  }

  static @Nullable String asText(@Nullable Object value) {
    if (value == null || value instanceof String) {
      return (String) value;
    }
    // The default header converter parses what looks like a number, a date or JSON.
    return value instanceof byte[] bytes
        ? new String(bytes, UTF_8)
        : Values.convertToString(null, value);
  }

  /** Made on first use, so that sources never set up a reader. */
  private static final class Defaults {
    static final ValueReader READER = new ValueReader(new InputConfig(Map.of()));
  }
}
