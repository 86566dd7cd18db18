package io.github.jellykafka.connect.file;

import io.github.jellykafka.connect.Answers;
import io.github.jellykafka.connect.Delivery;
import io.github.jellykafka.connect.PluginVersion;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.source.SourceTask;
import org.jspecify.annotations.Nullable;

/** Hands the worker the records that a thread of its own parses meanwhile. */
public final class RdfFileSourceTask extends SourceTask {
  private static final long STOP_WAIT_MS = 3000;

  private final RecordQueue queue = new RecordQueue();
  private volatile @Nullable Throwable readFailure;
  private volatile @Nullable Answers answers;
  private volatile @Nullable SourceMetrics metrics;
  private @Nullable Thread reader;

  @Override
  public String version() {
    return PluginVersion.get();
  }

  @Override
  public void start(Map<String, String> props) {
    FileSourceConfig config = new FileSourceConfig(props);
    answers = new Answers(props, FileSourceSettings.MAX_BYTES);
    SourceMetrics counters = new SourceMetrics(config.task());
    metrics = counters;
    FileScanner scanner = new FileScanner(config, context.offsetStorageReader(), queue, counters);
    reader =
        new Thread(
            () -> {
              try {
                scanner.run();
              } catch (Throwable e) {
                readFailure = e;
              }
            },
            "rdf-file-source-" + config.task().name());
    reader.setDaemon(true);
    reader.start();
  }

  @Override
  public @Nullable List<SourceRecord> poll() throws InterruptedException {
    Objects.requireNonNull(answers).requireNoLoss();
    // Read first: every record from before the failure is in the queue by then.
    Throwable failure = readFailure;
    List<SourceRecord> records = queue.take();
    if (!records.isEmpty()) {
      return records;
    }
    if (failure != null) {
      throw failure instanceof ConnectException known
          ? known
          : new ConnectException("Cannot go on reading files: " + failure, failure);
    }
    return null;
  }

  @Override
  public void commitRecord(SourceRecord record, @Nullable RecordMetadata metadata) {
    if (metadata != null) {
      Objects.requireNonNull(metrics)
          .acknowledged(((Delivery.Ticket) record.sourceOffset()).statements());
    }
    Objects.requireNonNull(answers).take(record, metadata);
  }

  @Override
  public void stop() {
    try (SourceMetrics unused = metrics) {
      if (reader != null) {
        reader.interrupt();
        reader.join(STOP_WAIT_MS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
