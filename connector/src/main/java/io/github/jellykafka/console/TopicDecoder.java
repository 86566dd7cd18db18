package io.github.jellykafka.console;

import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.ForeignStreamException;
import io.github.jellykafka.codec.internal.records.RecordInfo;
import io.github.jellykafka.codec.internal.records.RecordKind;
import io.github.jellykafka.connect.JellyConverter;
import io.github.jellykafka.connect.RdfValues;
import io.github.jellykafka.serde.TablesUnavailableError;
import java.io.Closeable;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/**
 * Decodes the records of partitions that are read in order. It reads all that a sink can, with the
 * same blank node labels, and also other libraries' streams that run across records. Not
 * thread-safe.
 */
public final class TopicDecoder implements Closeable {
  private final JellyConverter converter = new JellyConverter();
  private final Map<TopicPartition, ForeignStream> streams = new HashMap<>();
  private final boolean oneWriter;

  /**
   * A decoder for the first record of each partition onwards.
   *
   * @param settings those of the converter
   * @param oneWriter whether the user vouches that each partition had one writer at a time and has
   *     lost no record
   */
  public TopicDecoder(Map<String, ?> settings, boolean oneWriter) {
    this.oneWriter = oneWriter;
    converter.configure(settings, false);
  }

  /** What kind of Jelly a value is, or null if it is text or too damaged to tell. */
  public static @Nullable RecordInfo infoOf(byte[] value) {
    try {
      return RecordInfo.of(value);
    } catch (JellyException notJelly) {
      return null;
    }
  }

  /**
   * The record's statements, or null for a tombstone. After a failure, later records still decode.
   */
  public @Nullable RdfBatch decode(ConsumerRecord<byte[], byte[]> record) {
    ForeignStream stream =
        streams.computeIfAbsent(
            new TopicPartition(record.topic(), record.partition()),
            partition -> new ForeignStream(oneWriter));
    stream.pass(record.offset());
    if (record.value() == null) {
      return null;
    }
    try {
      return decode(record, stream);
    } catch (RuntimeException e) {
      stream.broken();
      throw e;
    }
  }

  @Override
  public void close() {
    converter.close();
  }

  private RdfBatch decode(ConsumerRecord<byte[], byte[]> record, ForeignStream stream) {
    RdfBatch batch;
    try {
      batch = alone(record);
    } catch (DataException e) {
      if (ExceptionUtils.indexOfType(e, ForeignStreamException.class) < 0) {
        throw e;
      }
      return stream.continueWith(record);
    }
    RecordInfo info = infoOf(record.value());
    if (info != null && info.kind() == RecordKind.STANDALONE) {
      stream.standalone(record, batch);
    }
    return batch;
  }

  private RdfBatch alone(ConsumerRecord<byte[], byte[]> record) {
    SchemaAndValue data;
    try {
      data = converter.toConnectData(record.topic(), record.headers(), record.value());
    } catch (TablesUnavailableError e) {
      // It is an Error only so that a worker cannot skip the record.
      throw e.getCause() instanceof RuntimeException cause ? cause : new KafkaException(e);
    }
    SinkRecord asSinksSeeIt =
        new SinkRecord(
            record.topic(),
            record.partition(),
            null,
            null,
            data.schema(),
            data.value(),
            record.offset());
    return Objects.requireNonNull(RdfValues.toBatch(asSinksSeeIt));
  }
}
