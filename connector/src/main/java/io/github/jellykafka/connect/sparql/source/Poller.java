package io.github.jellykafka.connect.sparql.source;

import io.github.jellykafka.connect.source.Delivery;
import io.github.jellykafka.connect.source.FollowUps;
import io.github.jellykafka.connect.source.FollowedRecord;
import io.github.jellykafka.connect.sparql.protocol.Endpoint;
import io.github.jellykafka.connect.sparql.protocol.Retries;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;

/** The thread that reads the store on schedule, so that the task can stop during a long query. */
final class Poller implements AutoCloseable {
  private static final long POLL_MS = 100;

  private final SparqlSourceConfig config;
  private final SourceMetrics metrics;
  private final Endpoint endpoint;
  private final Retries retries;
  private final BlockingQueue<List<FollowedRecord>> ready = new ArrayBlockingQueue<>(2);
  private final FollowUps followUps = new FollowUps();
  private final Delivery delivery;
  private final Thread thread;
  private volatile @Nullable Throwable failure;

  Poller(SparqlSourceConfig config, String name, Position start) {
    this.config = config;
    this.delivery =
        new Delivery(
            config.partition(),
            config.getString(SparqlSourceConfig.TOPIC),
            Endpoint.describe(config.queryUrl()),
            followUps);
    this.endpoint = new Endpoint(config);
    this.metrics = new SourceMetrics(name);
    this.retries = new Retries(config, metrics.retries::increment);
    this.thread = new Thread(() -> run(start), "sparql-source-" + name);
    thread.setDaemon(true);
    thread.start();
  }

  /** The next records, after a short wait if there are none. */
  List<FollowedRecord> poll() throws InterruptedException {
    List<FollowedRecord> due = followUps.take();
    if (!due.isEmpty()) {
      return due;
    }
    Throwable cause = failure;
    if (cause != null && ready.isEmpty()) {
      throw new ConnectException(cause.getMessage(), cause);
    }
    return Objects.requireNonNullElse(ready.poll(POLL_MS, TimeUnit.MILLISECONDS), List.of());
  }

  private void run(Position start) {
    try {
      Fetcher fetcher =
          new Fetcher(
              config, new QueryClient(config, endpoint, metrics.requests::increment), retries);
      long interval = config.getLong(SparqlSourceConfig.INTERVAL);
      for (Position position = start; interval > 0 || !position.complete(); ) {
        if (position.complete()) {
          // A stored time may come from a worker whose clock is ahead.
          long since = Math.max(System.currentTimeMillis() - position.readAt(), 0);
          TimeUnit.MILLISECONDS.sleep(interval - since);
        }
        retries.checkCancelled();
        position = read(fetcher, position);
      }
    } catch (InterruptedException | RuntimeException | Error e) {
      failure = e;
    }
  }

  private Position read(Fetcher fetcher, Position position) throws InterruptedException {
    Watermark from = config.watermark() == null ? null : position.mark();
    String initial = config.getString(SparqlSourceConfig.INITIAL_WATERMARK);
    try (Reading reading =
        fetcher.fetch(from == null && initial != null ? Watermark.parse(initial) : from)) {
      Records records = new Records(config, reading, position, delivery);
      while (!records.isDone()) {
        List<FollowedRecord> next = records.next();
        if (!next.isEmpty()) {
          ready.put(next);
          metrics.records.add(next.size());
        }
      }
      metrics.statements.add(records.after().statements());
      metrics.readings.increment();
      return records.after();
    }
  }

  @Override
  public void close() {
    retries.cancel();
    endpoint.close();
    thread.interrupt();
    metrics.close();
  }
}
