package io.github.jellykafka.connect.sparql.sink;

import io.github.jellykafka.connect.sparql.protocol.Retries;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;

/** The thread that sends one batch while the task's own thread decodes and writes the next. */
final class Sender {
  /** Well within the consumer's max.poll.interval.ms. */
  private static final Duration LAST_REQUEST = Duration.ofSeconds(60);

  private final Backlog backlog;
  private final Delivery delivery;
  private final Retries retries;
  private final Thread thread;
  private volatile @Nullable Throwable failure;

  Sender(String name, Backlog backlog, Delivery delivery, Retries retries) {
    this.backlog = backlog;
    this.delivery = delivery;
    this.retries = retries;
    this.thread = new Thread(this::run, name);
    thread.setDaemon(true);
    thread.start();
  }

  private void run() {
    try {
      while (!retries.isCancelled()) {
        delivery.deliver(backlog.awaitBatch(retries::isCancelled), retries);
      }
    } catch (InterruptedException | RuntimeException | Error e) {
      if (!(retries.isCancelled()
          && (e instanceof CancellationException || e instanceof InterruptedException))) {
        failure = e;
      }
    }
  }

  /** Throws what ended the thread, if anything did. */
  void checkAlive() {
    Throwable cause = failure;
    if (cause != null) {
      throw new ConnectException(cause.getMessage(), cause);
    }
  }

  /**
   * Ends the thread. A request in flight may finish first: broken off, it could still reach the
   * store after later writes of the partition's next owner.
   */
  void stop() throws InterruptedException {
    retries.cancel();
    backlog.wake();
    thread.join(LAST_REQUEST.toMillis());
    thread.interrupt();
    thread.join();
  }
}
