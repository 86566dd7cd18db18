package io.github.jellykafka.connect.sparql.sink;

import io.github.jellykafka.connect.DeadLetters;
import io.github.jellykafka.connect.sparql.protocol.Endpoint;
import io.github.jellykafka.connect.sparql.protocol.Retries;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.sink.ErrantRecordReporter;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/** The parts of a running sink task, put together: records in, a sender's requests out. */
final class Pipeline {
  /** Short, since the worker can neither stop nor rebalance a task that is waiting. */
  private static final Duration PATIENCE = Duration.ofSeconds(1);

  private final SparqlSinkConfig config;
  private final String name;
  private final ChangeReader reader;
  private final Backlog backlog;
  private final Endpoint endpoint;
  private final SinkMetrics metrics;
  private final DeadLetters deadLetters;
  private final Delivery delivery;

  /**
   * What is left of the last poll. The worker may hand over far more than the backlog has room for,
   * so a record is not read before its turn: until then the converter can let go of its statements.
   */
  private final Deque<SinkRecord> unread = new ArrayDeque<>();

  private Sender sender;

  Pipeline(Map<String, String> settings, @Nullable ErrantRecordReporter reporter) {
    config = new SparqlSinkConfig(settings);
    config.check();
    int task = Integer.parseInt(settings.getOrDefault(SparqlSinkConfig.TASK, "0"));
    name = settings.get("name") + "-" + task;
    deadLetters = new DeadLetters(settings, task, reporter);
    reader = new ChangeReader(config);
    backlog = new Backlog(config.batchBytes(), config.linger());
    endpoint = new Endpoint(config);
    metrics = new SinkMetrics(name);
    delivery = new Delivery(new Store(config, endpoint, metrics), backlog, deadLetters, metrics);
    sender = newSender();
  }

  /** Takes all the records, and says whether there is room for more. */
  boolean accept(Collection<SinkRecord> records) {
    sender.checkAlive();
    deadLetters.requireNoneLost();
    metrics.recordsReceived.add(records.size());
    unread.addAll(records);
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    try {
      while (backlog.awaitRoom(deadline)) {
        if (unread.isEmpty()) {
          return true;
        }
        backlog.add(reader.read(unread.element()));
        unread.remove();
      }
      return false;
    } catch (InterruptedException e) {
      throw interrupted(e);
    }
  }

  /** For each partition that has one, the offset of the first record that is not settled. */
  Map<TopicPartition, Long> firstUnsettled() {
    return Stream.concat(backlog.records().stream(), unread.stream())
        .collect(Collectors.toMap(Change::partitionOf, SinkRecord::originalKafkaOffset, Math::min));
  }

  Backlog backlog() {
    return backlog;
  }

  /** Writes nothing more of these partitions, whose next owner reads what is unsettled again. */
  void forget(Collection<TopicPartition> partitions) {
    stopSender();
    Set<TopicPartition> gone = Set.copyOf(partitions);
    backlog.forget(gone);
    unread.removeIf(record -> gone.contains(Change.partitionOf(record)));
    // A failure that the stopped sender met is met again, if it concerns what is left.
    sender = newSender();
  }

  void close() {
    try {
      stopSender();
    } finally {
      endpoint.close();
      metrics.close();
    }
  }

  private Sender newSender() {
    return new Sender(
        "sparql-sink-" + name, backlog, delivery, new Retries(config, metrics.retries::increment));
  }

  private void stopSender() {
    try {
      sender.stop();
    } catch (InterruptedException e) {
      throw interrupted(e);
    }
  }

  private static ConnectException interrupted(InterruptedException e) {
    Thread.currentThread().interrupt();
    return new ConnectException("Interrupted while waiting for the store", e);
  }
}
