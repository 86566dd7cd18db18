package io.github.jellykafka.connect.file;

import io.github.jellykafka.connect.DeadLetters;
import io.github.jellykafka.connect.PluginVersion;
import io.github.jellykafka.connect.Validation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.sink.SinkTask;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives each partition a writer, and lets the worker commit only what is in visible files. */
public final class RdfFileSinkTask extends SinkTask {
  private static final Logger LOG = LoggerFactory.getLogger(RdfFileSinkTask.class);

  private final LongSupplier clockMs;
  private final Map<TopicPartition, PartitionWriter> writers = new HashMap<>();

  /** Partitions whose writer was lost, with the offset from which they must be read again. */
  private final Map<TopicPartition, Long> rewound = new HashMap<>();

  private @Nullable FileSinkConfig config;
  private @Nullable SinkMetrics metrics;
  private @Nullable DeadLetters deadLetters;

  public RdfFileSinkTask() {
    this(() -> TimeUnit.NANOSECONDS.toMillis(System.nanoTime()));
  }

  RdfFileSinkTask(LongSupplier clockMs) {
    this.clockMs = clockMs;
  }

  @Override
  public String version() {
    return PluginVersion.get();
  }

  @Override
  public void start(Map<String, String> props) {
    config = new FileSinkConfig(props);
    Validation.require(config::check);
    deadLetters = new DeadLetters(props, config.task().index(), context.errantRecordReporter());
    metrics = new SinkMetrics(config.task());
  }

  @Override
  public void open(Collection<TopicPartition> partitions) {
    partitions.forEach(this::writer);
  }

  @Override
  public void put(Collection<SinkRecord> records) {
    deadLetters().requireNoneLost();
    long now = clockMs.getAsLong();
    long filesBefore = metrics().files.sum();
    Map<TopicPartition, List<SinkRecord>> byPartition = new LinkedHashMap<>();
    for (SinkRecord record : records) {
      TopicPartition partition =
          new TopicPartition(record.originalTopic(), record.originalKafkaPartition());
      byPartition.computeIfAbsent(partition, unused -> new ArrayList<>()).add(record);
    }
    byPartition.forEach(
        (partition, batch) ->
            use(
                partition,
                writer -> {
                  for (SinkRecord record : batch) {
                    writer.write(record, now);
                  }
                  writer.flush();
                }));
    publishWhatIsDue(now);
    if (metrics().files.sum() > filesBefore) {
      context.requestCommit();
    }
  }

  private void publishWhatIsDue(long now) {
    long next = RollPolicy.NO_LIMIT;
    for (Map.Entry<TopicPartition, PartitionWriter> entry : Map.copyOf(writers).entrySet()) {
      long due = entry.getValue().dueAt();
      if (due <= now) {
        use(entry.getKey(), PartitionWriter::timeIsUp);
      } else {
        next = Math.min(next, due);
      }
    }
    if (next < RollPolicy.NO_LIMIT) {
      // Without records the worker calls again only when it next commits.
      context.timeout(next - now);
    }
  }

  @Override
  public Map<TopicPartition, OffsetAndMetadata> preCommit(
      Map<TopicPartition, OffsetAndMetadata> current) {
    Map<TopicPartition, OffsetAndMetadata> safe = new HashMap<>(current);
    writers.forEach(
        (partition, writer) ->
            writer
                .firstUnpublished()
                .ifPresent(first -> safe.replace(partition, new OffsetAndMetadata(first))));
    rewound.forEach((partition, first) -> safe.replace(partition, new OffsetAndMetadata(first)));
    return safe;
  }

  @Override
  public void close(Collection<TopicPartition> partitions) {
    for (TopicPartition partition : partitions) {
      rewound.remove(partition);
      PartitionWriter writer = writers.remove(partition);
      if (writer != null) {
        try {
          writer.publish();
        } catch (IOException e) {
          LOG.warn(
              "The last records of {} are left to its next owner: {}", partition, e.toString());
        } finally {
          writer.release();
        }
      }
    }
  }

  @Override
  public void stop() {
    try (SinkMetrics unused = metrics) {
      close(List.copyOf(writers.keySet()));
    }
  }

  private interface Writing {
    void run(PartitionWriter writer) throws IOException;
  }

  /** A writer that fails to write is dropped, so that its damaged file can never be published. */
  private void use(TopicPartition partition, Writing writing) {
    PartitionWriter writer = writer(partition);
    try {
      writing.run(writer);
    } catch (IOException e) {
      boolean fenced = writer.isFenced();
      long first = writer.firstUnpublished().orElseThrow();
      rewound.put(partition, first);
      writers.remove(partition);
      writer.release();
      if (!fenced) {
        throw cannotWrite(partition, e);
      }
      // If the partition is still this task's, its records come again and it takes it back.
      LOG.warn("Another task has taken {}; going back to offset {}", partition, first);
      context.offset(partition, first);
    }
  }

  private PartitionWriter writer(TopicPartition partition) {
    PartitionWriter writer = writers.get(partition);
    if (writer == null) {
      try {
        writer = new PartitionWriter(partition, config(), this::reject, metrics());
      } catch (IOException e) {
        throw cannotWrite(partition, e);
      }
      writers.put(partition, writer);
      rewound.remove(partition);
    }
    return writer;
  }

  private void reject(SinkRecord record, RuntimeException cause) {
    String message =
        "Cannot write the record at %s-%d offset %d: %s"
            .formatted(
                record.originalTopic(),
                record.originalKafkaPartition(),
                record.originalKafkaOffset(),
                cause.getMessage());
    deadLetters().send(record, message, cause);
  }

  private ConnectException cannotWrite(TopicPartition partition, IOException cause) {
    return new ConnectException(
        "Cannot write "
            + partition
            + " to "
            + FileNames.display(config().directory())
            + ": "
            + cause,
        cause);
  }

  private FileSinkConfig config() {
    return Objects.requireNonNull(config);
  }

  private DeadLetters deadLetters() {
    return Objects.requireNonNull(deadLetters);
  }

  private SinkMetrics metrics() {
    return Objects.requireNonNull(metrics);
  }
}
