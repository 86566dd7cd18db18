package io.github.jellykafka.gateway.stream;

import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Runs reads of the log off the event loops. What one returns belongs to a single client until that
 * has taken it, so only a fixed number may be out at once, and other clients wait their turn.
 */
final class Replays implements AutoCloseable {
  private static final int THREADS = 4;
  private static final int TURNS = 256;

  private final ExecutorService threads =
      Executors.newFixedThreadPool(THREADS, new DefaultThreadFactory("jelly-gateway-replay", true));
  private final Queue<Runnable> waiting = new ArrayDeque<>();
  private int out;

  /** Runs the read in its turn. That lasts until {@link #release}. */
  synchronized void submit(Runnable read) {
    if (out < TURNS && !threads.isShutdown()) {
      out++;
      threads.execute(read);
    } else {
      waiting.add(read);
    }
  }

  synchronized void release() {
    out--;
    if (!waiting.isEmpty()) {
      submit(waiting.remove());
    }
  }

  /** Withdraws a read. False if it has had its turn. */
  synchronized boolean withdraw(Runnable read) {
    return waiting.remove(read);
  }

  @Override
  public synchronized void close() {
    threads.shutdownNow();
  }
}
