package io.github.jellykafka.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.connect.StatementView.Inbound;
import io.github.jellykafka.connect.StatementView.Outbound;
import io.github.jellykafka.serde.JellyDeserializer;
import io.github.jellykafka.serde.JellySerializer;
import io.github.jellykafka.serde.KeyPartitions;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.jena.sys.JenaSystem;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.errors.DataException;
import org.jspecify.annotations.Nullable;

/** The work of a configured {@link JellyConverter}. */
final class Conversion {
  private final JellySerializer serializer = new JellySerializer();
  private final JellyDeserializer deserializer = new JellyDeserializer();
  private final KeyPartitions partitions;
  private final ValueReader reader;
  private final @Nullable TextValues text;
  private final boolean outputsBytes;
  private final boolean isKey;

  Conversion(Map<String, ?> settings, boolean isKey) {
    JenaSystem.init();
    ConverterConfig config = new ConverterConfig(settings);
    this.reader = new ValueReader(new InputConfig(settings), deserializer, isKey);
    this.text = config.textOutput();
    this.outputsBytes = config.outputsBytes();
    this.isKey = isKey;
    this.partitions = new KeyPartitions(settings);
    serializer.configure(settings, isKey);
    deserializer.configure(settings, isKey);
  }

  byte @Nullable [] write(
      String topic, @Nullable Headers headers, @Nullable Schema schema, Object value) {
    String mediaType = mediaType(headers);
    String patch = ValueReader.patchOf(schema, value, mediaType);
    if (patch != null) {
      return patch.getBytes(UTF_8);
    }
    RdfBatch batch = reader.read(topic, schema, value, mediaType);
    Outbound outbound = isKey ? null : StatementView.outbound(value);
    byte[] jelly;
    try {
      jelly =
          outbound == null
              ? serializer.serialize(topic, batch)
              : serializer.serializeWithin(
                  outbound.valueRoom(), topic, partitionOf(topic, outbound), batch);
    } catch (SerializationException e) {
      throw new DataException(e.getMessage(), e);
    }
    if (headers != null && mediaType != null) {
      // It described the source's value, which is not what goes into the topic.
      ContentType.remove(headers);
    }
    return jelly;
  }

  SchemaAndValue read(String topic, @Nullable Headers headers, byte @Nullable [] value) {
    if (value == null) {
      return new SchemaAndValue(text == null ? RdfValues.SCHEMA : text.schema(), null);
    }
    String mediaType = mediaType(headers);
    String patch = ValueReader.patchOf(null, value, mediaType);
    if (patch != null) {
      return outputsBytes
          ? new SchemaAndValue(Schema.OPTIONAL_BYTES_SCHEMA, value)
          : new SchemaAndValue(Schema.OPTIONAL_STRING_SCHEMA, patch);
    }
    Supplier<RdfBatch> reading = () -> reader.read(topic, null, value, mediaType);
    RdfBatch batch = reading.get();
    if (text != null) {
      return text.toConnect(topic, batch);
    }
    Inbound inbound = new Inbound(Payloads.checksum(value), value.length, headers);
    return new SchemaAndValue(
        RdfValues.SCHEMA, new StatementView(new SoftBatch(batch, reading), batch.size(), inbound));
  }

  void close() {
    serializer.close();
    deserializer.close();
  }

  /** A key is taken to reach the producer as UTF-8, as it does through the StringConverter. */
  private @Nullable Integer partitionOf(String topic, Outbound record) {
    if (record.partition() != null) {
      return record.partition();
    }
    String key = record.key();
    return partitions.in(topic, key == null ? null : key.getBytes(UTF_8)).orElse(null);
  }

  /** The header describes the value, never the key. */
  private @Nullable String mediaType(@Nullable Headers headers) {
    return isKey ? null : ContentType.of(headers);
  }
}
