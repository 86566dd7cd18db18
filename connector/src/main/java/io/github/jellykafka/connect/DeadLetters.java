package io.github.jellykafka.connect;

import io.github.jellykafka.serde.ProducerLimit;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.header.ConnectHeaders;
import org.apache.kafka.connect.sink.ErrantRecordReporter;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/**
 * Hands a sink's bad records to Connect's error handling, and fails the task if one would leave no
 * trace. Thread-safe.
 *
 * <p>If the queue's producer refuses a record at once, as it does a large one, the worker only logs
 * that: the future of the report still succeeds. The worker's count of failed sends tells the
 * truth, also about records that a converter or a transform has refused.
 */
public final class DeadLetters {
  /** On the empty record that stands for one which the queue did not take. */
  private static final String POINTER_HEADER = "jelly.dead.letter";

  private static final String REMEDY =
      "The worker's log has the cause. For a large record, raise "
          + ProducerLimit.IN_CONNECTOR
          + " and the queue's max.message.bytes";

  private final @Nullable ErrantRecordReporter reporter;

  /** Null if the sink has no queue. */
  private final @Nullable FailedDeadLetters failures;

  private long failuresDealtWith;

  /** For the task with this number, which has these settings and this reporter. */
  public DeadLetters(
      Map<String, String> settings, int task, @Nullable ErrantRecordReporter reporter) {
    this.reporter = reporter;
    boolean hasQueue = !settings.getOrDefault("errors.deadletterqueue.topic.name", "").isBlank();
    this.failures = hasQueue ? FailedDeadLetters.of(settings.getOrDefault("name", ""), task) : null;
    this.failuresDealtWith = failures == null ? 0 : failures.count();
  }

  /**
   * Returns once the queue has the record, or a pointer to it.
   *
   * @param message says which record it is, and what is wrong with it
   */
  public synchronized void send(SinkRecord record, String message, RuntimeException cause) {
    if (reporter == null) {
      throw new DataException(
          message
              + " (To set such records aside and go on, set errors.tolerance=all and"
              + " errors.deadletterqueue.topic.name.)",
          cause);
    }
    if (!report(reporter, record, new DataException(message, cause))
        && !report(
            reporter,
            pointerTo(record),
            new DataException(message + " It could not be copied here: read it from its topic."))) {
      throw queueFailed(message, cause);
    }
  }

  /** Throws if the queue has not taken a record that the worker itself set aside. */
  public synchronized void requireNoneLost() {
    if (hasNewFailures()) {
      throw new ConnectException(
          "A converter or a transform refused a record, and the dead-letter queue did not take it. "
              + REMEDY);
    }
  }

  /** Returns false if the queue's producer refused the record at once. */
  private boolean report(ErrantRecordReporter to, SinkRecord record, DataException error) {
    Future<Void> sent = to.report(record, error);
    boolean refused = sent.isDone() && hasNewFailures();
    try {
      sent.get();
    } catch (ExecutionException e) {
      // A pointer would not help: the worker keeps this future, and fails on it when it commits.
      throw queueFailed(String.valueOf(error.getMessage()), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
    if (refused) {
      failuresDealtWith++;
    }
    return !refused;
  }

  private boolean hasNewFailures() {
    return failures != null && failures.count() > failuresDealtWith;
  }

  private static ConnectException queueFailed(String message, Exception cause) {
    return new ConnectException(message + " The dead-letter queue failed too. " + REMEDY, cause);
  }

  private static SinkRecord pointerTo(SinkRecord record) {
    String place =
        "topic %s, partition %d, offset %d"
            .formatted(
                record.originalTopic(),
                record.originalKafkaPartition(),
                record.originalKafkaOffset());
    return new SinkRecord(
        record.originalTopic(),
        record.originalKafkaPartition(),
        null,
        null,
        null,
        null,
        record.originalKafkaOffset(),
        // The worker fails on a record without a timestamp.
        System.currentTimeMillis(),
        record.timestampType(),
        new ConnectHeaders().addString(POINTER_HEADER, place));
  }
}
