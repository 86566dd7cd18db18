package io.github.jellykafka.gateway.ingest;

import io.github.jellykafka.gateway.model.Refusal;
import io.github.jellykafka.gateway.model.Refusal.Reason;
import java.util.concurrent.atomic.AtomicLong;

/** An amount that clients share, and are refused beyond. Thread-safe. */
public final class Allowance {
  private final AtomicLong left;
  private final String what;

  /**
   * An allowance of which nothing is taken.
   *
   * @param what the name of the thing that is limited
   */
  public Allowance(long amount, String what) {
    this.left = new AtomicLong(amount);
    this.what = what;
  }

  /** Throws a {@link Refusal} if there is not that much left. */
  public void take(long amount) {
    if (left.addAndGet(-amount) < 0) {
      give(amount);
      throw new Refusal(
          Reason.UNAVAILABLE, "The server is at its limit of " + what + "; send it again later");
    }
  }

  public void give(long amount) {
    left.addAndGet(amount);
  }
}
