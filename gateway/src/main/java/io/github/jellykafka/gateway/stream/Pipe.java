package io.github.jellykafka.gateway.stream;

import static java.util.Objects.requireNonNull;

import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.streams.WriteStream;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Hands pieces to a connection no faster than it takes them, and cuts off one that takes none for
 * too long. Confined to the connection's event loop.
 */
public final class Pipe {
  private static final int QUEUE_BYTES = 16 << 10;
  private static final long NO_TIMER = -1;

  /** The writing that differs between transports. */
  public interface Wire {
    /** Writes one of the pieces that were sent together. */
    void write(Buffer piece, boolean first, boolean last);

    /** Drops the connection, with whatever is still queued for it. */
    void abort();
  }

  private final Feed feed;
  private final WriteStream<?> stream;
  private final Wire wire;
  private final Queue<List<Buffer>> backlog = new ArrayDeque<>(2);
  private int written;
  private @Nullable Runnable waiter;
  private long timer = NO_TIMER;
  private long waitingSince;
  private boolean closed;

  public Pipe(Feed feed, WriteStream<?> stream, Wire wire) {
    this.feed = feed;
    this.stream = stream;
    this.wire = wire;
    stream.setWriteQueueMaxSize(QUEUE_BYTES);
    stream.drainHandler(unused -> drained());
  }

  public void send(List<Buffer> pieces) {
    if (!pieces.isEmpty() && !closed) {
      backlog.add(pieces);
      flow();
    }
  }

  /**
   * Whether all is written and there is room for more. If not, it runs the task once that is so.
   */
  public boolean isReady(Runnable task) {
    if (closed) {
      return false;
    }
    if (backlog.isEmpty() && !stream.writeQueueFull()) {
      return true;
    }
    waiter = task;
    watch();
    return false;
  }

  /** Runs the task, which ends the reply, once all is written. */
  public void finish(Runnable task) {
    if (isReady(task)) {
      task.run();
    }
  }

  /** Cuts off a connection that has taken nothing for this long, ahead of the usual limit. */
  public void dropIfStalled(Duration patience) {
    if (timer != NO_TIMER && System.nanoTime() - waitingSince >= patience.toNanos()) {
      stalled();
    }
  }

  /** The connection is gone. */
  public void close() {
    closed = true;
    backlog.clear();
    waiter = null;
    unwatch();
  }

  private void flow() {
    while (!backlog.isEmpty() && !stream.writeQueueFull()) {
      List<Buffer> pieces = backlog.element();
      int index = written++;
      boolean last = written == pieces.size();
      if (last) {
        backlog.remove();
        written = 0;
      }
      wire.write(pieces.get(index), index == 0, last);
    }
  }

  private void drained() {
    // A write can report this before it returns, so the work waits until that has.
    requireNonNull(Vertx.currentContext()).runOnContext(unused -> resume());
  }

  private void resume() {
    unwatch();
    if (closed) {
      return;
    }
    flow();
    Runnable task = waiter;
    waiter = null;
    if (task != null) {
      finish(task);
    }
  }

  private void watch() {
    if (timer == NO_TIMER) {
      waitingSince = System.nanoTime();
      timer = feed.vertx().setTimer(feed.limits().stall().toMillis(), id -> stalled());
    }
  }

  private void unwatch() {
    if (timer != NO_TIMER) {
      feed.vertx().cancelTimer(timer);
      timer = NO_TIMER;
    }
  }

  private void stalled() {
    feed.metrics().stalls.increment();
    close();
    wire.abort();
  }
}
