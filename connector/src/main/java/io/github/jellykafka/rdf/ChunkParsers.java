package io.github.jellykafka.rdf;

import io.github.jellykafka.codec.RdfBatch;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Parses chunks of whole lines, on several threads once the document proves large, and hands their
 * batches over in order on the caller's thread.
 */
final class ChunkParsers implements AutoCloseable {
  /** More would only wait for the one thread that reads and consumes. */
  private static final int MOST_THREADS = 3;

  /** The text that may be in the hands of parsers. As much is parsed before a thread is started. */
  private static final int PENDING_BYTES = 2 << 20;

  private final Reading reading;
  private final Consumer<RdfBatch> consumer;
  private final Deque<Chunk> pending = new ArrayDeque<>();

  /** Used again, since their tables have grown to the size of a batch. */
  private final Deque<Output> idle = new ArrayDeque<>();

  private final List<Thread> threads = new ArrayList<>();
  private @Nullable ExecutorService pool;
  private long pendingBytes;
  private long totalBytes;
  private long lines;

  private record Chunk(TextWindow text, Output output, FutureTask<?> parsing) {}

  private static final class Output {
    final List<RdfBatch> batches = new ArrayList<>();
    final OpenBatch open = new OpenBatch(batches::add, Limits.BATCH_BYTES);
  }

  ChunkParsers(Reading reading, Consumer<RdfBatch> consumer) {
    this.reading = reading;
    this.consumer = consumer;
  }

  void add(TextWindow text) throws IOException {
    Output output = idle.isEmpty() ? new Output() : idle.pop();
    FutureTask<?> parsing =
        new FutureTask<>(
            () -> {
              DocumentParser.parse(text, output.open, reading);
              return output;
            });
    pending.add(new Chunk(text, output, parsing));
    pendingBytes += text.bytes.length;
    totalBytes += text.bytes.length;
    if (pool == null && totalBytes > PENDING_BYTES && Threads.cores() > 1) {
      pool =
          Executors.newFixedThreadPool(Math.min(Threads.cores() - 1, MOST_THREADS), this::thread);
    }
    if (pool == null) {
      finish();
    } else {
      pool.execute(parsing);
      while (pendingBytes > PENDING_BYTES) {
        handOverOldest();
      }
    }
  }

  /** Hands over all chunks so far. */
  void finish() throws IOException {
    while (!pending.isEmpty()) {
      handOverOldest();
    }
  }

  /** The number of lines in the chunks that were handed over. */
  long lines() {
    return lines;
  }

  @Override
  public void close() {
    if (pool != null) {
      pool.shutdownNow();
      threads.forEach(Threads::join);
    }
  }

  private void handOverOldest() throws IOException {
    Threads.checkInterrupt();
    FutureTask<?> oldest = pending.element().parsing();
    // Rather than wait, the caller parses what no other thread has started.
    for (Chunk each : pending) {
      if (!oldest.isDone()) {
        each.parsing().run();
      }
    }
    Throwable failure = failureOf(oldest);
    Chunk chunk = pending.remove();
    chunk.output().batches.forEach(consumer);
    Threads.rethrow(failure instanceof RdfException e ? e.afterLines(lines) : failure);
    lines += chunk.text().breaks();
    pendingBytes -= chunk.text().bytes.length;
    chunk.output().batches.clear();
    idle.push(chunk.output());
  }

  private static @Nullable Throwable failureOf(FutureTask<?> parsing) throws IOException {
    try {
      parsing.get();
      return null;
    } catch (ExecutionException e) {
      return e.getCause();
    } catch (InterruptedException e) {
      throw Threads.interrupted();
    }
  }

  private Thread thread(Runnable work) {
    Thread thread = Threads.create("parser", work);
    threads.add(thread);
    return thread;
  }
}
