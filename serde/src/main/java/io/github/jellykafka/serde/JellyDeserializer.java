package io.github.jellykafka.serde;

import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordDecoder;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;

/** Reads every kind of record of ours, and other writers' self-contained Jelly. Thread-safe. */
public final class JellyDeserializer implements Deserializer<RdfBatch> {
  private volatile Pool<RecordDecoder> decoders = new Pool<>(RecordDecoder::new);
  private volatile TableCache tables = new TableCache(null, Duration.ZERO);

  /** A deserializer of standalone records, until it is configured. */
  public JellyDeserializer() {}

  /** A configured deserializer. A consumer does not configure one that it is handed. */
  public JellyDeserializer(Map<String, ?> settings) {
    configure(settings, false);
  }

  /**
   * Takes the settings of {@link JellyConfig}. Other writers' blank nodes are new in every value,
   * and the same in equal keys.
   */
  @Override
  public void configure(Map<String, ?> settings, boolean isKey) {
    JellyConfig config = new JellyConfig(settings);
    use(config.store(), config.fetchTimeout());
    decoders = new Pool<>(isKey ? RecordDecoder::repeatable : RecordDecoder::new);
  }

  void use(@Nullable TableStore store, Duration fetchTimeout) {
    tables = new TableCache(store, fetchTimeout);
  }

  /**
   * The record's statements, or null for null.
   *
   * @throws SerializationException if the record is bad; its cause is a {@link JellyException}
   * @throws TablesUnavailableException if the record is sound, but its tables cannot be had; a
   *     share consumer waits for them instead
   */
  @Override
  public @Nullable RdfBatch deserialize(@Nullable String topic, byte @Nullable [] record) {
    return record == null ? null : read(topic, record, false);
  }

  /**
   * As {@link #deserialize}, for a record that the caller will never change. The batch may keep it,
   * which spares a {@code JellyWriter} the encoding.
   */
  public RdfBatch deserializeKeeping(@Nullable String topic, byte[] record) {
    return read(topic, record, true);
  }

  private RdfBatch read(@Nullable String topic, byte[] record, boolean keep) {
    try {
      return decode(topic, record, keep);
    } catch (TablesUnavailableException e) {
      return ShareGroups.outwait(e, () -> decode(topic, record, keep));
    }
  }

  private RdfBatch decode(@Nullable String topic, byte[] record, boolean keep) {
    try (Pool.Loan<RecordDecoder> loan = decoders.take()) {
      RecordDecoder decoder = loan.item;
      RdfBatch batch = decoder.decode(record, tables, keep);
      SerdeMetrics.READS.record(decoder.lastKind(), batch.size(), record.length);
      return batch;
    } catch (JellyException e) {
      SerdeMetrics.READS.failures.increment();
      throw new SerializationException(
          "A record of the topic " + topic + " cannot be read as Jelly: " + e.getMessage(), e);
    }
  }
}
