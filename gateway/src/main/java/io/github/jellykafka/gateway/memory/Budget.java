package io.github.jellykafka.gateway.memory;

import io.github.jellykafka.gateway.model.Refusal;
import io.github.jellykafka.gateway.model.Refusal.Reason;
import java.util.concurrent.TimeUnit;

/** The memory that clients' documents share, from parsing until Kafka has them. Thread-safe. */
public final class Budget {
  /** Static, because all the connectors of a worker have one heap. */
  public static final Budget OF_WORKER = new Budget(Runtime.getRuntime().maxMemory() / 2);

  private final long capacity;
  private long taken;

  public Budget(long capacity) {
    this.capacity = capacity;
  }

  /** An empty claim, which waits for memory for at most this long. */
  public Claim claim(long patienceNanos) {
    return new Claim(patienceNanos);
  }

  /** One document's share. Its methods throw a {@link Refusal} if that cannot grow as asked. */
  public final class Claim implements AutoCloseable {
    private final long deadline;
    private long bytes;

    private Claim(long patienceNanos) {
      this.deadline = System.nanoTime() + patienceNanos;
    }

    /**
     * Waits for the memory to start parsing. Call it first and once: claims that waited while they
     * held memory could wait for each other.
     *
     * @param needed what the document is known to take; more than there is makes it too large
     * @param likely a cautious guess, which only limits how many are parsed at once
     */
    public void await(long needed, long likely) throws InterruptedException {
      long wanted = Math.max(needed, Math.min(likely, capacity * 3 / 4));
      synchronized (Budget.this) {
        while (wanted <= capacity && taken + wanted > capacity && nanosLeft() > 0) {
          TimeUnit.NANOSECONDS.timedWait(Budget.this, nanosLeft());
        }
        growTo(wanted);
      }
    }

    /** Holds at least this much, without waiting. */
    public void growTo(long total) {
      if (total <= bytes) {
        return;
      }
      if (total > capacity) {
        throw new Refusal(
            Reason.TOO_LARGE,
            "Reading it takes more than the %d MiB of memory that the server has for parsing; send less at a time"
                .formatted(capacity >> 20));
      }
      synchronized (Budget.this) {
        if (taken + total - bytes > capacity) {
          throw new Refusal(
              Reason.UNAVAILABLE,
              "Other documents take the server's memory for parsing; send it again later");
        }
        taken += total - bytes;
        bytes = total;
      }
    }

    /** Moves up to this much into a claim of its own, for what outlasts the parsing. */
    public Claim split(long most) {
      Claim part = new Claim(0);
      part.bytes = Math.min(most, bytes);
      bytes -= part.bytes;
      return part;
    }

    @Override
    public void close() {
      synchronized (Budget.this) {
        taken -= bytes;
        bytes = 0;
        Budget.this.notifyAll();
      }
    }

    private long nanosLeft() {
      return deadline - System.nanoTime();
    }
  }
}
