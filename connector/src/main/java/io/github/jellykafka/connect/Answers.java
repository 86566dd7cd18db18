package io.github.jellykafka.connect;

import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/** Takes a worker's answers for the records of a {@link Delivery}, and notices a lost one. */
public final class Answers {
  private final AtomicReference<@Nullable ConnectException> loss = new AtomicReference<>();
  private final boolean droppedMeansLost;
  private final String sizeSetting;

  /**
   * For a task with these settings.
   *
   * @param sizeSetting the setting that makes its records smaller
   */
  public Answers(Map<String, String> settings, String sizeSetting) {
    // Transforms drop records on purpose, and a task is not told which is which.
    this.droppedMeansLost = toleratesErrors(settings) && !hasTransforms(settings);
    this.sizeSetting = sizeSetting;
  }

  public static boolean toleratesErrors(Map<String, String> settings) {
    return "all".equalsIgnoreCase(settings.getOrDefault("errors.tolerance", "").strip());
  }

  public static boolean hasTransforms(Map<String, String> settings) {
    return !settings.getOrDefault("transforms", "").isBlank();
  }

  /** Takes what {@code commitRecord} got. */
  public void take(SourceRecord record, @Nullable RecordMetadata metadata) {
    Delivery.Ticket ticket = (Delivery.Ticket) record.sourceOffset();
    if (metadata != null || !droppedMeansLost) {
      ticket.acknowledged();
      return;
    }
    loss.compareAndSet(
        null,
        new ConnectException(
            ticket.lost()
                + " did not reach Kafka; the worker's log has the cause. If the record was too"
                + " large, lower "
                + sizeSetting
                + " or raise the topic's max.message.bytes"));
  }

  /** Throws if a record was lost, so that the task stops with its offset before that record. */
  public void requireNoLoss() {
    ConnectException lost = loss.get();
    if (lost != null) {
      throw lost;
    }
  }
}
