package io.github.jellykafka.connect.file;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.github.jellykafka.connect.source.FollowedRecord;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;

/** Takes records from the thread that parses to the task's, holding a bounded number of bytes. */
final class RecordQueue {
  /**
   * Up to some 150,000 ordinary statements; the worker holds as much again from its last poll. An
   * exactly-once worker commits after each poll, and parsing goes on meanwhile only if there is
   * room.
   */
  private static final int CAPACITY =
      (int) Math.min(16 << 20, Runtime.getRuntime().maxMemory() / 64);

  private static final long WAIT_MS = 100;

  private final BlockingQueue<Entry> entries = new LinkedBlockingQueue<>();
  private final Semaphore room = new Semaphore(CAPACITY);

  /** Ends the reading thread's work if the task has interrupted it. */
  static void stopIfAsked() {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException();
    }
  }

  /** Waits for room. */
  void put(FollowedRecord record, long bytes) {
    int weight = (int) Math.min(bytes, CAPACITY);
    try {
      room.acquire(weight);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
    entries.add(new Entry(record, weight));
  }

  /** All that is waiting; nothing, if nothing comes soon. */
  List<FollowedRecord> take() throws InterruptedException {
    Entry first = entries.poll(WAIT_MS, MILLISECONDS);
    if (first == null) {
      return List.of();
    }
    List<Entry> taken = new ArrayList<>(List.of(first));
    entries.drainTo(taken);
    room.release(taken.stream().mapToInt(Entry::weight).sum());
    return taken.stream().map(Entry::record).toList();
  }

  private record Entry(FollowedRecord record, int weight) {}
}
