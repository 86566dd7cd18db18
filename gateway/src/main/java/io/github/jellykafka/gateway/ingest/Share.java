package io.github.jellykafka.gateway.ingest;

/** One client's part of an {@link Allowance}, which grows and shrinks. Thread-safe. */
public final class Share implements AutoCloseable {
  private final Allowance allowance;
  private long amount;
  private boolean closed;

  public Share(Allowance allowance) {
    this.allowance = allowance;
  }

  /** Throws a {@code Refusal} if there is not that much. */
  public synchronized void set(long total) {
    if (closed) {
      return;
    }
    if (total > amount) {
      allowance.take(total - amount);
    } else {
      allowance.give(amount - total);
    }
    amount = total;
  }

  @Override
  public synchronized void close() {
    set(0);
    closed = true;
  }
}
