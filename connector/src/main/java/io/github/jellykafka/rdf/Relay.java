package io.github.jellykafka.rdf;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Runs a job that turns a stream into results on a thread of its own.
 *
 * <p>Only the caller's thread reads the stream, whenever it asks for a result, and passes the bytes
 * on. So the job never waits for anything but this object, and closing it always ends the thread.
 * Both queues are bounded in bytes.
 */
final class Relay<T> implements AutoCloseable {
  interface Job<T> {
    void run(InputStream in, Consumer<T> results) throws IOException;
  }

  private static final int QUEUE_BYTES = 1 << 20;

  /** What an entry of a queue costs by itself. */
  private static final int ENTRY_BYTES = 128;

  /** Tells the job that the stream has nothing for now, so that it hands over what it has. */
  private static final byte[] PAUSE = {};

  private final InputStream source;
  private final ToLongFunction<T> sizeOf;
  private final Thread thread;
  private boolean paused;

  // The rest is guarded by this object's lock.
  private final Deque<byte[]> input = new ArrayDeque<>();
  private long inputBytes;
  private boolean inputEnded;
  private @Nullable Exception inputFailure;
  private boolean starved;
  private final Deque<T> results = new ArrayDeque<>();
  private long resultBytes;
  private boolean finished;
  private @Nullable Throwable failure;
  private boolean closed;

  Relay(String name, InputStream source, ToLongFunction<T> sizeOf, Job<T> job) {
    this.source = source;
    this.sizeOf = sizeOf;
    thread = Threads.create(name, () -> run(job));
    thread.start();
  }

  /** The next result, or null after the last. What the job threw is thrown after its results. */
  @Nullable T next() throws IOException {
    while (!isReady()) {
      feed();
    }
    return takeResult();
  }

  /** Waits for the job; false if it can go no further without waiting for the stream. */
  boolean isReady() throws IOException {
    while (true) {
      Threads.checkInterrupt();
      boolean wanted = wantsInput();
      if (wanted && Streams.hasBytes(source)) {
        feed();
      } else if (wanted && !paused) {
        paused = true;
        addInput(PAUSE);
      } else {
        synchronized (this) {
          if (finished || !results.isEmpty()) {
            return true;
          }
          if (wanted && starved) {
            return false;
          }
          if (wanted == wantsInput()) {
            await();
          }
        }
      }
    }
  }

  @Override
  public void close() {
    synchronized (this) {
      closed = true;
      notifyAll();
    }
    Threads.join(thread);
  }

  private void feed() {
    paused = false;
    try {
      byte[] chunk = Streams.readChunk(source);
      if (chunk == null) {
        endInput(null);
      } else {
        addInput(chunk);
      }
    } catch (IOException | RuntimeException e) {
      // It reaches the job after the bytes before it, and comes back as the job's failure.
      endInput(e);
    }
  }

  private synchronized boolean wantsInput() {
    return !inputEnded && !finished && inputBytes < QUEUE_BYTES;
  }

  private synchronized void addInput(byte[] chunk) {
    input.add(chunk);
    inputBytes += ENTRY_BYTES + chunk.length;
    starved = false;
    notifyAll();
  }

  private synchronized void endInput(@Nullable Exception cause) {
    inputEnded = true;
    inputFailure = cause;
    notifyAll();
  }

  private synchronized @Nullable T takeResult() throws IOException {
    T result = results.poll();
    if (result == null) {
      Threads.rethrow(failure);
      return null;
    }
    resultBytes -= ENTRY_BYTES + sizeOf.applyAsLong(result);
    notifyAll();
    return result;
  }

  private void run(Job<T> job) {
    Throwable thrown = null;
    try {
      job.run(new JobInput(), this::addResult);
    } catch (IOException | RuntimeException | Error e) {
      thrown = e;
    }
    synchronized (this) {
      failure = thrown;
      finished = true;
      notifyAll();
    }
  }

  private synchronized byte @Nullable [] takeInput() throws IOException {
    while (input.isEmpty() && !inputEnded) {
      starved = true;
      notifyAll();
      awaitCaller();
    }
    byte[] chunk = input.poll();
    if (chunk == null) {
      Threads.rethrow(inputFailure);
      return null;
    }
    inputBytes -= ENTRY_BYTES + chunk.length;
    notifyAll();
    return chunk;
  }

  private synchronized void addResult(T result) {
    while (resultBytes >= QUEUE_BYTES) {
      awaitCaller();
    }
    results.add(result);
    resultBytes += ENTRY_BYTES + sizeOf.applyAsLong(result);
    notifyAll();
  }

  private synchronized void awaitCaller() {
    if (closed) {
      throw new CancellationException();
    }
    try {
      await();
    } catch (InterruptedIOException e) {
      throw new CancellationException(e.getMessage());
    }
  }

  @SuppressWarnings("WaitNotInLoop") // Its callers have the loops.
  private synchronized void await() throws InterruptedIOException {
    try {
      wait();
    } catch (InterruptedException e) {
      throw Threads.interrupted();
    }
  }

  private final class JobInput extends ChunkStream {
    private boolean atPause;

    @Override
    byte @Nullable [] nextChunk() throws IOException {
      byte[] chunk = takeInput();
      atPause = chunk == PAUSE;
      return chunk;
    }

    @Override
    boolean hasChunk() throws IOException {
      return !atPause && loadChunk();
    }
  }
}
