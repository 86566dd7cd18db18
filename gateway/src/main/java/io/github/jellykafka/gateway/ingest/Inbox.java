package io.github.jellykafka.gateway.ingest;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.RecordEncoder;
import io.github.jellykafka.connect.source.Fate;
import io.github.jellykafka.connect.source.FollowedRecord;
import io.github.jellykafka.connect.source.Piece;
import io.github.jellykafka.gateway.model.Refusal;
import io.github.jellykafka.gateway.model.Refusal.Reason;
import io.github.jellykafka.serde.JmxMetrics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/**
 * Holds clients' records from when they are parsed until the worker reports that Kafka has them.
 * The records of one document are polled together, so with exactly-once sources they share a
 * transaction. Thread-safe.
 */
public final class Inbox implements AutoCloseable {
  /** A client cannot be asked for its data again, so there is no position to keep. */
  private static final Map<String, String> PARTITION = Map.of("source", "clients");

  private static final Map<String, String> OFFSET = Map.of();
  private static final int POLL_RECORDS = 1000;
  private static final long POLL_MILLIS = 100;

  /** What a record weighs apart from its statements. */
  private static final int RECORD_WEIGHT = 1024;

  private final IngestSettings settings;
  private final JmxMetrics metrics;
  private final ThreadLocal<RecordEncoder> trial =
      ThreadLocal.withInitial(() -> new RecordEncoder(JellyOptions.columns()));
  private final BlockingQueue<List<FollowedRecord>> unsent = new LinkedBlockingQueue<>();
  private final Set<Document> unsettled = new HashSet<>();
  private long weight;
  private boolean closed;

  private static final class Document {
    final CompletableFuture<Void> stored = new CompletableFuture<>();
    long weight;
    int open;
  }

  public Inbox(IngestSettings settings) {
    this.settings = settings;
    this.metrics = JmxMetrics.register("gateway-source", settings.connector());
    List.of("documents", "statements", "refused-documents").forEach(metrics::counter);
  }

  /**
   * Parses and queues a document, all of it or none. It blocks while the inbox is full.
   *
   * @throws Refusal if the document is bad, or no room came in time
   */
  public Receipt accept(Destination destination, Statements input, Duration patience)
      throws InterruptedException {
    Cutting cutting;
    try {
      awaitRoom(patience);
      cutting = Cutting.of(input, destination, settings, trial.get());
    } catch (Refusal refusal) {
      metrics.counter("refused-documents").increment();
      throw refusal;
    }
    List<Piece> pieces = cutting.pieces();
    CompletableFuture<Void> stored =
        pieces.isEmpty()
            ? CompletableFuture.completedFuture(null)
            : queue(destination.topic(), pieces, cutting.weight());
    metrics.counter("documents").increment();
    metrics.counter("statements").add(cutting.statements());
    return new Receipt(cutting.statements(), pieces.size(), stored);
  }

  /** The next records, after a short wait if there are none. */
  public List<FollowedRecord> poll() throws InterruptedException {
    List<FollowedRecord> records = new ArrayList<>();
    List<FollowedRecord> next = unsent.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
    while (next != null) {
      records.addAll(next);
      next = records.size() < POLL_RECORDS ? unsent.poll() : null;
    }
    return records;
  }

  private synchronized void settle(Document document, Fate fate) {
    if (fate == Fate.LOST) {
      document.stored.completeExceptionally(
          new Refusal(
              Reason.DROPPED,
              "The worker dropped a record: the converter or Kafka did not take it"));
    }
    if (--document.open == 0) {
      unsettled.remove(document);
      weight -= document.weight;
      document.stored.complete(null);
      notifyAll();
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    unsettled.forEach(document -> document.stored.completeExceptionally(stopped()));
    unsettled.clear();
    unsent.clear();
    notifyAll();
    metrics.close();
  }

  private synchronized CompletableFuture<Void> queue(
      String topic, List<Piece> pieces, long statementWeight) {
    if (closed) {
      throw stopped();
    }
    Document document = new Document();
    document.open = pieces.size();
    document.weight = statementWeight + (long) RECORD_WEIGHT * pieces.size();
    weight += document.weight;
    unsettled.add(document);
    unsent.add(
        pieces.stream()
            .map(
                piece ->
                    new FollowedRecord(
                        PARTITION, OFFSET, topic, piece, fate -> settle(document, fate)))
            .toList());
    return document.stored;
  }

  private synchronized void awaitRoom(Duration patience) throws InterruptedException {
    long began = System.nanoTime();
    while (!closed && weight >= settings.bufferBytes()) {
      long left = patience.toNanos() - (System.nanoTime() - began);
      if (left <= 0) {
        throw new Refusal(Reason.UNAVAILABLE, "Kafka is not keeping up; send it again later");
      }
      TimeUnit.NANOSECONDS.timedWait(this, left);
    }
  }

  private static Refusal stopped() {
    return new Refusal(
        Reason.UNAVAILABLE, "The connector stopped before Kafka confirmed the data; send it again");
  }
}
