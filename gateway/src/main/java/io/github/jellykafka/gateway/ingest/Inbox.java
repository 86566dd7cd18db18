package io.github.jellykafka.gateway.ingest;

import io.github.jellykafka.connect.source.Fate;
import io.github.jellykafka.connect.source.FollowedRecord;
import io.github.jellykafka.connect.source.Piece;
import io.github.jellykafka.gateway.memory.Budget;
import io.github.jellykafka.gateway.memory.Budget.Claim;
import io.github.jellykafka.gateway.model.Refusal;
import io.github.jellykafka.gateway.model.Refusal.Reason;
import io.github.jellykafka.serde.JmxMetrics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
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
  private static final int POLL_RECORDS = 1000;
  private static final long POLL_MILLIS = 100;

  private final IngestSettings settings;
  private final JmxMetrics metrics;
  private final Trial trial;
  private final TopicRules topics;
  private final BlockingQueue<List<FollowedRecord>> unsent = new LinkedBlockingQueue<>();
  private final Set<Document> unsettled = new HashSet<>();
  private long weight;
  private boolean closed;

  /** Parsing that ends with {@link #accept(Destination, Statements, Claim)}. */
  public interface Work<T> {
    T run(Claim memory) throws InterruptedException;
  }

  private static final class Document {
    final CompletableFuture<Void> stored = new CompletableFuture<>();
    final Claim memory;
    long weight;
    int open;

    Document(Claim memory) {
      this.memory = memory;
    }
  }

  public Inbox(IngestSettings settings) {
    this.settings = settings;
    this.trial = new Trial(settings.converterOptions());
    this.topics = new TopicRules(settings);
    this.metrics = JmxMetrics.register("gateway-source", settings.connector());
    List.of("documents", "statements", "refused-documents").forEach(metrics::counter);
  }

  /**
   * Runs the work once the inbox has room.
   *
   * @throws Refusal if the document is bad, or no room or memory came in time
   */
  public <T> T admit(Duration patience, Work<T> work) throws InterruptedException {
    try (Claim memory = Budget.OF_WORKER.claim(patience.toNanos())) {
      awaitRoom(patience);
      return work.run(memory);
    } catch (Refusal refusal) {
      metrics.counter("refused-documents").increment();
      throw refusal;
    }
  }

  /** {@linkplain #admit Admits} a document and accepts it. */
  public Receipt accept(Destination destination, Statements input, Duration patience)
      throws InterruptedException {
    return admit(patience, memory -> accept(destination, input, memory));
  }

  /** Parses and queues a document that has been admitted, all of it or none. */
  public Receipt accept(Destination destination, Statements input, Claim memory)
      throws InterruptedException {
    Cutting cutting =
        Cutting.of(input, destination, settings, topics.limitsFor(destination), trial, memory);
    List<Piece> pieces = cutting.pieces();
    CompletableFuture<Void> stored =
        pieces.isEmpty() ? CompletableFuture.completedFuture(null) : queue(destination, cutting);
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
              Reason.LOST, "The worker dropped a record: the converter or Kafka did not take it"));
    }
    if (--document.open == 0) {
      unsettled.remove(document);
      weight -= document.weight;
      document.memory.close();
      document.stored.complete(null);
      notifyAll();
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    unsettled.forEach(document -> document.stored.completeExceptionally(stopped()));
    unsettled.forEach(document -> document.memory.close());
    unsettled.clear();
    unsent.clear();
    notifyAll();
    topics.close();
    metrics.close();
  }

  private synchronized CompletableFuture<Void> queue(Destination destination, Cutting cutting) {
    if (closed) {
      throw stopped();
    }
    List<Piece> pieces = cutting.pieces();
    Bookmark bookmark = destination.bookmark();
    Document document = new Document(cutting.keepMemory());
    document.open = pieces.size();
    document.weight = cutting.weight();
    weight += document.weight;
    unsettled.add(document);
    unsent.add(
        pieces.stream()
            .map(
                piece ->
                    new FollowedRecord(
                        bookmark.partition(),
                        bookmark.offset(),
                        destination.topic(),
                        piece,
                        fate -> settle(document, fate)))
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
