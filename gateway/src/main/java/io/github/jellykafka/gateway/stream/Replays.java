package io.github.jellykafka.gateway.stream;

import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Runs reads of the log off the event loops. What one returns belongs to a single client until that
 * has taken it, so only a fixed number may be out at once, and other clients wait their turn.
 */
final class Replays implements AutoCloseable {
  private static final int TURNS = 256;
  private static final int THREADS = 4;

  /**
   * A client that never reads looks healthy until its connection's buffers are full. So that a
   * crowd of them delays nobody, reads go in rotation to the client that has taken the most, to the
   * newest one, and to the one that has waited longest.
   */
  private static final List<Comparator<Read>> PREFERENCES =
      List.of(
          Comparator.comparingLong(Read::taken),
          Comparator.comparingLong(Read::subscriber),
          Comparator.comparingLong(Read::askedNanos).reversed());

  /**
   * A client's wish for its next window.
   *
   * @param subscriber higher for one that came later
   * @param taken how many windows of the log it has had
   */
  record Read(long subscriber, long taken, long askedNanos, Runnable work) {}

  private final ExecutorService threads =
      Executors.newFixedThreadPool(THREADS, new DefaultThreadFactory("jelly-gateway-replay", true));

  /** In the order of arrival, which decides among equals. */
  private final Set<Read> waiting = new LinkedHashSet<>();

  private long subscribers;
  private int preference;
  private int running;
  private int out;

  /** The number of a new subscriber. */
  synchronized long enrol() {
    return subscribers++;
  }

  /** Runs the read in its turn. {@link #arrived} must follow, and then {@link #release}. */
  synchronized void submit(Read read) {
    waiting.add(read);
    dispatch();
  }

  /** A read has reached its event loop. Reading on before that would only swamp the loops. */
  synchronized void arrived() {
    running--;
    dispatch();
  }

  /** Ends a turn. */
  synchronized void release() {
    out--;
    dispatch();
  }

  /** Whether more clients want a turn than there are. */
  synchronized boolean isCrowded() {
    return out + waiting.size() > TURNS;
  }

  /** Withdraws a read. False if it has had its turn. */
  synchronized boolean withdraw(Read read) {
    return waiting.remove(read);
  }

  @Override
  public synchronized void close() {
    threads.shutdownNow();
  }

  private void dispatch() {
    while (running < THREADS && out < TURNS && !waiting.isEmpty() && !threads.isShutdown()) {
      Read next = Collections.max(waiting, PREFERENCES.get(preference));
      preference = (preference + 1) % PREFERENCES.size();
      waiting.remove(next);
      running++;
      out++;
      threads.execute(next.work());
    }
  }
}
