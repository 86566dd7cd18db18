package io.github.jellykafka.benchmarks.formats;

import static java.util.Objects.requireNonNull;

import io.github.jellykafka.benchmarks.data.Dataset;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.serde.JellyConfig;
import io.github.jellykafka.serde.JellyDeserializer;
import io.github.jellykafka.serde.JellySerializer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.apache.kafka.common.TopicPartition;

/** Sets each contender up for a dataset and a record size. */
public final class Formats {
  /** Shared tables that are stored in this JVM, on the thread that sends. */
  public static final Map<String, Object> TABLES_IN_MEMORY =
      Map.of(JellyConfig.TABLES_TOPIC, "memory://benchmark");

  private static final String TOPIC = "benchmark";
  private static final int SMALL_NAME_TABLE = 256;

  private final Map<String, Object> tables;
  private final PeerTuning tuning;

  /**
   * Describes the contenders.
   *
   * @param tables the settings that turn shared tables on
   * @param tuning what chooses the table sizes of Jelly-JVM
   */
  public Formats(Map<String, Object> tables, PeerTuning tuning) {
    this.tables = tables;
    this.tuning = tuning;
  }

  public Format of(Contender contender, Dataset dataset, int size) {
    return switch (contender) {
      case BATCHES, SHARED -> ours(tables);
      case NO_PREFIX -> ours(tablesWith(JellyConfig.PREFIX_TABLE_SIZE, 0));
      case SMALL_TABLE -> ours(tablesWith(JellyConfig.NAME_TABLE_SIZE, SMALL_NAME_TABLE));
      case STANDALONE -> ours(Map.of());
      case RUNNING -> tuning.best(dataset, size, true).format();
      case PER_RECORD -> tuning.best(dataset, size, false).format();
      case PROTOBUF -> JenaFormats.PROTOBUF;
      case THRIFT -> JenaFormats.THRIFT;
      case NQUADS -> JenaFormats.NQUADS;
    };
  }

  /** Our serializer and deserializer with these settings. */
  public static Format ours(Map<String, Object> settings) {
    return ours(settings, 1);
  }

  /** The same, with the records dealt out in turn to so many partitions. */
  public static Format ours(Map<String, Object> settings, int partitions) {
    return new Format(
        () -> new Dealer(new JellySerializer(settings), partitions),
        () -> batchReader(settings).andThen(RdfBatch::quads)::apply);
  }

  /** A new deserializer with shared tables, whose batches have made no Jena nodes. */
  public Function<byte[], RdfBatch> batchReader() {
    return batchReader(tables);
  }

  /** A new deserializer with these settings, whose batches have made no Jena nodes. */
  public static Function<byte[], RdfBatch> batchReader(Map<String, Object> settings) {
    JellyDeserializer deserializer = new JellyDeserializer(settings);
    return record -> requireNonNull(deserializer.deserialize(TOPIC, record));
  }

  private Map<String, Object> tablesWith(String name, int value) {
    Map<String, Object> settings = new HashMap<>(tables);
    settings.put(name, value);
    return settings;
  }

  private static final class Dealer implements Format.Writer {
    private final JellySerializer serializer;
    private final TopicPartition[] partitions;
    private int next;

    Dealer(JellySerializer serializer, int count) {
      this.serializer = serializer;
      partitions = new TopicPartition[count];
      Arrays.setAll(partitions, number -> new TopicPartition(TOPIC, number));
    }

    @Override
    public byte[] write(RdfBatch batch) {
      next = next + 1 == partitions.length ? 0 : next + 1;
      return requireNonNull(serializer.serialize(partitions[next], batch));
    }
  }
}
