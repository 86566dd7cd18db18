package io.github.jellykafka.gateway.ingest;

import io.github.jellykafka.gateway.model.Refusal;
import io.github.jellykafka.gateway.model.Refusal.Reason;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * What HTTP and gRPC need to publish from an event loop.
 *
 * @param topics the only ones that clients may write
 * @param uploads the bytes that may wait to be parsed
 * @param timeout how long a client waits for room, and again for Kafka
 */
public record Publishing(
    Vertx vertx,
    Inbox inbox,
    Documents documents,
    List<String> topics,
    Allowance uploads,
    Duration timeout) {

  /** The topic of this name. An empty name will do if there is only one. */
  public String topic(String name) {
    if (name.isEmpty() && topics.size() == 1) {
      return topics.get(0);
    }
    if (!topics.contains(name)) {
      throw new Refusal(Reason.NOT_FOUND, "The topic is not one of those in gateway.topics");
    }
    return name;
  }

  /** Parses and queues a document, off the event loop. */
  public Future<Receipt> accept(Destination destination, Statements input) {
    return admit(memory -> inbox.accept(destination, input, memory));
  }

  /** As {@link Inbox#admit}, off the event loop. */
  public <T> Future<T> admit(Inbox.Work<T> work) {
    long began = System.nanoTime();
    return vertx.executeBlocking(
        () -> inbox.admit(timeout.minusNanos(System.nanoTime() - began), work), false);
  }

  /** Completes when Kafka has it all. */
  public Future<Receipt> stored(Receipt receipt) {
    return Future.fromCompletionStage(
            receipt.stored().copy().orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS),
            vertx.getOrCreateContext())
        .map(receipt)
        .recover(
            failure ->
                Future.failedFuture(
                    failure instanceof TimeoutException
                        ? new Refusal(
                            Reason.UNAVAILABLE,
                            "Kafka has not confirmed the data in time, and may still store it")
                        : failure));
  }
}
