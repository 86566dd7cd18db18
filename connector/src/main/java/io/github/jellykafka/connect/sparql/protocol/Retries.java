package io.github.jellykafka.connect.sparql.protocol;

import io.github.jellykafka.connect.sparql.protocol.StoreException.Kind;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The waits between attempts, for one thread. Another thread may cancel them. */
public final class Retries {
  private static final Logger LOG = LoggerFactory.getLogger(Retries.class);

  private final CountDownLatch cancelled = new CountDownLatch(1);
  private final long firstMs;
  private final long longestMs;
  private final long timeoutMs;
  private final Runnable onRetry;

  public Retries(EndpointConfig config, Runnable onRetry) {
    this.firstMs = config.getLong(EndpointConfig.RETRY_BACKOFF);
    this.longestMs = config.getLong(EndpointConfig.RETRY_BACKOFF_MAX);
    this.timeoutMs = config.getLong(EndpointConfig.RETRY_TIMEOUT);
    this.onRetry = onRetry;
  }

  /** Repeats a request for as long as its failure is transient. */
  public <T> T call(Supplier<T> request) {
    Series series = new Series();
    while (true) {
      checkCancelled();
      try {
        return request.get();
      } catch (StoreException e) {
        if (!e.isTransient()) {
          throw e;
        }
        series.await(e);
      }
    }
  }

  /** As {@link #call}, for work that gives nothing back. */
  public void run(Runnable work) {
    call(
        () -> {
          work.run();
          return true;
        });
  }

  /** Ends the current wait and all later ones with a {@link CancellationException}. */
  public void cancel() {
    cancelled.countDown();
  }

  public boolean isCancelled() {
    return cancelled.getCount() == 0;
  }

  /** Throws {@link CancellationException} once {@link #cancel} has been called. */
  public void checkCancelled() {
    if (isCancelled()) {
      throw new CancellationException();
    }
  }

  /** The attempts at one piece of work, which share a growing backoff and a deadline. */
  public final class Series {
    private long backoffMs = firstMs;
    private int failures;
    private long firstFailure;

    /** Waits before the next attempt, or fails for good when the time is up. */
    public void await(StoreException failure) {
      checkCancelled();
      if (failures++ == 0) {
        firstFailure = System.nanoTime();
      }
      long spentMs = Duration.ofNanos(System.nanoTime() - firstFailure).toMillis();
      long leftMs = timeoutMs < 0 ? Long.MAX_VALUE : timeoutMs - spentMs;
      long askedMs = failure.retryAfter().toMillis();
      if (leftMs <= 0 || askedMs > leftMs) {
        throw new StoreException(
            Kind.FATAL,
            "%s (gave up after %d attempts: %s is %d%s)"
                .formatted(
                    failure.getMessage(),
                    failures,
                    EndpointConfig.RETRY_TIMEOUT,
                    timeoutMs,
                    askedMs > 0 ? ", and the server asks for " + askedMs + " ms more" : ""),
            failure);
      }
      // Jitter keeps the tasks of one connector from returning at the same instant.
      long jittered = backoffMs - ThreadLocalRandom.current().nextLong(backoffMs / 4 + 1);
      long waitMs = Math.max(askedMs, Math.min(jittered, leftMs));
      backoffMs = Math.min(2 * backoffMs, longestMs);
      LOG.warn("{} (attempt {}; the next is in {} ms)", failure.getMessage(), failures, waitMs);
      onRetry.run();
      try {
        if (cancelled.await(waitMs, TimeUnit.MILLISECONDS)) {
          throw new CancellationException();
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new CancellationException();
      }
    }
  }
}
