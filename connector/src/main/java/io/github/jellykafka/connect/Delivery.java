package io.github.jellykafka.connect;

import java.util.AbstractMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Follows the records of one source partition until the worker has answered for each. Thread-safe.
 */
public final class Delivery {
  private final AtomicLong answered = new AtomicLong();
  private final AtomicLong issued = new AtomicLong();
  private volatile @Nullable Ticket firstLost;

  /**
   * The source offset of the record that takes the partition from one offset to the next.
   *
   * @param place says where the record's statements are, for a message
   */
  public Ticket issue(
      Map<String, Object> before,
      Map<String, Object> after,
      long statements,
      Supplier<String> place) {
    return new Ticket(before, after, statements, place);
  }

  /** Whether Kafka has all that was issued. */
  public boolean isComplete() {
    return answered.get() == issued.get() && firstLost == null;
  }

  private synchronized void lose(Ticket ticket) {
    Ticket first = firstLost;
    if (first == null || ticket.sequence < first.sequence) {
      firstLost = ticket;
    }
  }

  /**
   * A record's source offset. With {@code errors.tolerance=all} a worker commits the offset of a
   * record that it failed to send, but it tells the task first and reads the offset afterwards. So
   * from a lost record on, tickets read as the position before it, and a restart sends it again.
   */
  public final class Ticket extends AbstractMap<String, Object> {
    private final long sequence = issued.getAndIncrement();
    private final Map<String, Object> before;
    private final Map<String, Object> after;
    private final long statements;
    private final Supplier<String> place;

    private Ticket(
        Map<String, Object> before,
        Map<String, Object> after,
        long statements,
        Supplier<String> place) {
      this.before = before;
      this.after = after;
      this.statements = statements;
      this.place = place;
    }

    @Override
    public Set<Map.Entry<String, Object>> entrySet() {
      Ticket lost = firstLost;
      return (lost != null && lost.sequence <= sequence ? lost.before : after).entrySet();
    }

    public long statements() {
      return statements;
    }

    void acknowledged() {
      answered.incrementAndGet();
    }

    /** Returns the record's place, for a message. */
    String lost() {
      lose(this);
      return place.get();
    }
  }
}
