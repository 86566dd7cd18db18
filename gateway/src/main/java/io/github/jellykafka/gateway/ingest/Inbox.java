package io.github.jellykafka.gateway.ingest;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.RecordEncoder;
import io.github.jellykafka.connect.RdfValues;
import io.github.jellykafka.connect.RecordPieces;
import io.github.jellykafka.gateway.model.Refusal;
import io.github.jellykafka.gateway.model.Refusal.Reason;
import io.github.jellykafka.serde.JmxMetrics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.connect.source.SourceRecord;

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
  private final boolean droppedMayBeLost;
  private final JmxMetrics metrics;
  private final ThreadLocal<RecordEncoder> trial =
      ThreadLocal.withInitial(() -> new RecordEncoder(JellyOptions.columns()));
  private final BlockingQueue<List<SourceRecord>> unsent = new LinkedBlockingQueue<>();
  private final IdentityHashMap<SourceRecord, Document> unsettled = new IdentityHashMap<>();
  private long weight;
  private boolean closed;

  private static final class Document {
    final CompletableFuture<Void> stored = new CompletableFuture<>();
    long weight;
    int open;
  }

  public Inbox(IngestSettings settings) {
    this.settings = settings;
    this.droppedMayBeLost = settings.toleratesErrors();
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
    List<SourceRecord> records = new ArrayList<>();
    for (RdfBatch batch : cutting.batches()) {
      SourceRecord record =
          RdfValues.sourceRecord(PARTITION, OFFSET, destination.topic(), destination.key(), batch);
      record.headers().addString(RdfValues.SOURCE_HEADER, destination.source());
      if (!records.isEmpty() && destination.key() != null) {
        record.headers().addString(RecordPieces.CONTINUES_HEADER, "true");
      }
      records.add(record);
    }
    CompletableFuture<Void> stored =
        records.isEmpty()
            ? CompletableFuture.completedFuture(null)
            : queue(records, cutting.weight());
    metrics.counter("documents").increment();
    metrics.counter("statements").add(cutting.statements());
    return new Receipt(cutting.statements(), records.size(), stored);
  }

  /** The next records, after a short wait if there are none. */
  public List<SourceRecord> poll() throws InterruptedException {
    List<SourceRecord> records = new ArrayList<>();
    List<SourceRecord> next = unsent.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
    while (next != null) {
      records.addAll(next);
      next = records.size() < POLL_RECORDS ? unsent.poll() : null;
    }
    return records;
  }

  /**
   * Takes the worker's report on a record.
   *
   * @param written false if the worker dropped it
   */
  public synchronized void settle(SourceRecord record, boolean written) {
    Document document = unsettled.remove(record);
    if (document == null) {
      return;
    }
    if (!written && droppedMayBeLost) {
      document.stored.completeExceptionally(
          new Refusal(
              Reason.DROPPED,
              "The worker dropped a record: a transform, the converter or Kafka did not take it"));
    }
    if (--document.open == 0) {
      weight -= document.weight;
      document.stored.complete(null);
      notifyAll();
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    unsettled.values().forEach(document -> document.stored.completeExceptionally(stopped()));
    unsettled.clear();
    unsent.clear();
    notifyAll();
    metrics.close();
  }

  private synchronized CompletableFuture<Void> queue(
      List<SourceRecord> records, long statementWeight) {
    if (closed) {
      throw stopped();
    }
    Document document = new Document();
    document.open = records.size();
    document.weight = statementWeight + (long) RECORD_WEIGHT * records.size();
    weight += document.weight;
    records.forEach(record -> unsettled.put(record, document));
    unsent.add(records);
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
