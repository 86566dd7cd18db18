package io.github.jellykafka.connect.file;

import java.util.AbstractMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Follows one file's records until the worker has answered for each. Thread-safe. */
final class Delivery {
  private final String fileName;
  private final AtomicLong answered = new AtomicLong();
  private final AtomicLong issued = new AtomicLong();
  private volatile @Nullable Ticket firstLost;

  Delivery(String fileName) {
    this.fileName = fileName;
  }

  /** The source offset of the record that takes the file from one position to the next. */
  Ticket issue(FileOffset before, FileOffset after) {
    return new Ticket(issued.getAndIncrement(), before, after);
  }

  /** Whether Kafka has all that was issued. */
  boolean isComplete() {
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
  final class Ticket extends AbstractMap<String, Object> {
    private final long sequence;
    private final FileOffset before;
    private final FileOffset after;

    private Ticket(long sequence, FileOffset before, FileOffset after) {
      this.sequence = sequence;
      this.before = before;
      this.after = after;
    }

    @Override
    public Set<Map.Entry<String, Object>> entrySet() {
      Ticket lost = firstLost;
      return (lost != null && lost.sequence <= sequence ? lost.before : after).toMap().entrySet();
    }

    long statements() {
      return after.statements() - before.statements();
    }

    void acknowledged() {
      answered.incrementAndGet();
    }

    /** Returns the record's place, for a message. */
    String lost() {
      lose(this);
      return fileName + ": statements " + (before.statements() + 1) + " to " + after.statements();
    }
  }
}
