package io.github.jellykafka.serde;

import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordEncoder;
import io.github.jellykafka.codec.internal.records.RecordKind;
import java.time.Clock;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;

/**
 * Writes batches as Jelly: standalone, or against shared tables when {@value
 * JellyConfig#TABLES_TOPIC} is set. Every record decodes alone, whichever others are lost. Null
 * stays null, and a batch that Jelly cannot hold raises a {@link SerializationException}.
 * Thread-safe.
 */
public final class JellySerializer implements Serializer<RdfBatch> {
  private record Setup(Pool<RecordEncoder> encoders, @Nullable WriterState state) {
    Setup(JellyOptions options, @Nullable WriterState state) {
      this(new Pool<>(() -> new RecordEncoder(options)), state);
    }
  }

  private volatile Setup setup = new Setup(JellyOptions.columns(), null);

  /** A serializer of standalone records, until it is configured. */
  public JellySerializer() {}

  /** A configured serializer of values. A producer does not configure one that it is handed. */
  public JellySerializer(Map<String, ?> settings) {
    configure(settings, false);
  }

  /** Takes the settings of {@link JellyConfig}. Keys are always standalone. */
  @Override
  public void configure(Map<String, ?> settings, boolean isKey) {
    JellyConfig config = new JellyConfig(settings);
    use(config, isKey || !config.options().columnar() ? null : config.store(), Clock.systemUTC());
  }

  void use(JellyConfig config, @Nullable TableStore store, Clock clock) {
    close();
    WriterState state = store == null ? null : new WriterState(config, store, clock);
    // One object for the encoders and the tables, which are compared for each record.
    setup = new Setup(state == null ? config.options() : state.options(), state);
  }

  /** A record for any partition of the topic, which then has one state for all of them. */
  @Override
  public byte @Nullable [] serialize(@Nullable String topic, @Nullable RdfBatch batch) {
    return serializeWithin(Integer.MAX_VALUE, topic, null, batch);
  }

  /**
   * A record with the state of the partition that the caller will send it to. Its readers then need
   * no fetch. A record that goes elsewhere still decodes.
   */
  public byte @Nullable [] serialize(TopicPartition partition, @Nullable RdfBatch batch) {
    return serializeWithin(Integer.MAX_VALUE, partition.topic(), partition.partition(), batch);
  }

  /** A record that needs no tables, and has the same bytes for equal batches. */
  public byte @Nullable [] serializeStandalone(@Nullable RdfBatch batch) {
    return serializeWithin(Integer.MAX_VALUE, null, null, batch);
  }

  /** Stops storing tables. Records that were written stay readable. */
  @Override
  public void close() {
    WriterState state = setup.state();
    if (state != null) {
      state.keeper().close();
    }
  }

  /**
   * A record for a caller who has cut the batch to fit a size. Shared tables are left out of it if
   * they would take it past that size; its readers then fetch them.
   *
   * @param topic null for a standalone record
   * @param partition null if the caller does not know it
   */
  public byte @Nullable [] serializeWithin(
      int maxBytes, @Nullable String topic, @Nullable Integer partition, @Nullable RdfBatch batch) {
    if (batch == null) {
      return null;
    }
    Setup current = setup;
    WriterState state = current.state();
    try (Pool.Loan<RecordEncoder> loan = current.encoders().take()) {
      RecordEncoder encoder = loan.item;
      TopicState known = state == null || topic == null ? null : state.topic(topic, batch.size());
      if (known != null) {
        return known
            .partition(partition == null ? TopicState.ANY_PARTITION : partition)
            .encode(batch, maxBytes, encoder);
      }
      byte[] record = encoder.encode(batch);
      SerdeMetrics.WRITES.record(RecordKind.STANDALONE, batch.size(), record.length);
      return record;
    } catch (JellyException e) {
      SerdeMetrics.WRITES.failures.increment();
      throw new SerializationException(
          (topic == null ? "" : "A record for the topic " + topic + " is refused. ")
              + e.getMessage(),
          e);
    }
  }
}
