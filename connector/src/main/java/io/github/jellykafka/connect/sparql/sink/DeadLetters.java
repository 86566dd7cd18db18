package io.github.jellykafka.connect.sparql.sink;

import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.sink.ErrantRecordReporter;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/** Hands a bad record to Connect's error handling, or fails the task if it would leave no trace. */
final class DeadLetters {
  private final @Nullable ErrantRecordReporter reporter;

  DeadLetters(@Nullable ErrantRecordReporter reporter) {
    this.reporter = reporter;
  }

  /** Returns once the report is durable. */
  void send(Change change, ConnectException cause) {
    String message = change.place() + " cannot be written. " + cause.getMessage();
    if (reporter == null) {
      throw new DataException(
          message
              + " (To set such records aside and go on, set errors.tolerance=all and"
              + " errors.deadletterqueue.topic.name.)",
          cause);
    }
    SinkRecord record = change.record();
    try {
      report(reporter, record, new DataException(message, cause));
    } catch (RecordTooLargeException e) {
      SinkRecord pointer =
          new SinkRecord(
              record.originalTopic(),
              record.originalKafkaPartition(),
              null,
              null,
              null,
              null,
              record.originalKafkaOffset());
      report(
          reporter,
          pointer,
          new DataException(
              message + " It is too large to copy here: read it from its topic.", cause));
    }
  }

  private static void report(
      ErrantRecordReporter reporter, SinkRecord record, DataException error) {
    try {
      reporter.report(record, error).get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof RecordTooLargeException tooLarge) {
        throw tooLarge;
      }
      throw new ConnectException(error.getMessage() + " The dead-letter queue failed too.", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
  }
}
