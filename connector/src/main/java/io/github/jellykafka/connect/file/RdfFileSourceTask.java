package io.github.jellykafka.connect.file;

import io.github.jellykafka.connect.Validation;
import io.github.jellykafka.connect.source.FollowUps;
import io.github.jellykafka.connect.source.FollowedRecord;
import io.github.jellykafka.connect.source.FollowingTask;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;

/** Hands the worker the records that a thread of its own parses meanwhile. */
public final class RdfFileSourceTask extends FollowingTask {
  private static final long STOP_WAIT_MS = 3000;

  private final RecordQueue queue = new RecordQueue();
  private final FollowUps followUps = new FollowUps();
  private volatile @Nullable Throwable readFailure;
  private volatile @Nullable SourceMetrics metrics;
  private @Nullable Thread reader;

  @Override
  protected void open(Map<String, String> props) {
    FileSourceConfig config = new FileSourceConfig(props);
    Validation.require(config::check);
    SourceMetrics counters = new SourceMetrics(config.task());
    metrics = counters;
    FileScanner scanner =
        new FileScanner(config, context.offsetStorageReader(), queue, followUps, counters);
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
  protected List<FollowedRecord> next() throws InterruptedException {
    // Read first: every record from before the failure is in the queue by then.
    Throwable failure = readFailure;
    List<FollowedRecord> records = followUps.take();
    if (records.isEmpty()) {
      records = queue.take();
    }
    if (records.isEmpty() && failure != null) {
      throw failure instanceof ConnectException known
          ? known
          : new ConnectException("Cannot go on reading files: " + failure, failure);
    }
    return records;
  }

  @Override
  protected void stored(FollowedRecord record) {
    Objects.requireNonNull(metrics).acknowledged(record.statements());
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
