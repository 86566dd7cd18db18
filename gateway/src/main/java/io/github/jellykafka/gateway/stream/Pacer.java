package io.github.jellykafka.gateway.stream;

import java.time.Duration;

/**
 * Decides when a window closes. Sending one costs a write for each subscriber, however little it
 * holds, so the next one waits for a multiple of the time that this took: no time at all with few
 * subscribers, and up to the maximum with many. Not thread-safe.
 */
final class Pacer {
  private static final int REST_FACTOR = 8;

  private final long maxNanos;
  private long closedAt;
  private long slowestSweep;
  private int sweeps;

  Pacer(Duration maxWindow, long now) {
    this.maxNanos = maxWindow.toNanos();
    this.closedAt = now;
  }

  void closed(long now) {
    closedAt = now;
    slowestSweep = 0;
  }

  void sweepPlanned() {
    sweeps++;
  }

  void sweepDone(long nanos) {
    sweeps--;
    slowestSweep = Math.max(slowestSweep, nanos);
  }

  /** The nanoseconds since the last window closed. */
  long age(long now) {
    return now - closedAt;
  }

  /** The nanoseconds until the next window may close. */
  long delay(long now) {
    long length = sweeps > 0 ? maxNanos : Math.min(maxNanos, slowestSweep * REST_FACTOR);
    return Math.max(0, length - age(now));
  }
}
