package io.github.jellykafka.connect.sparql.sink;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.sink.SinkRecord;

/**
 * The changes that the store does not have yet, in order. One stays here while it is being sent, so
 * no offset at or after a partition's first change here may be committed.
 */
final class Backlog {
  /** An idle store gains nothing from waiting for more than this, or an eighth of a batch. */
  private static final long LEAST_BYTES = 1 << 20;

  /** However small batches are set to be, the changes may take this much heap. */
  private static final long LEAST_HEAP = 16 << 20;

  private record Entry(Change change, long weight, long heap, long arrival) {}

  private final Deque<Entry> entries = new ArrayDeque<>();
  private final long batchBytes;
  private final long enoughBytes;
  private final long lingerNanos;
  private final long maxHeap;
  private long bytes;
  private long heap;
  private long settled;

  Backlog(long batchBytes, Duration linger) {
    this.batchBytes = batchBytes;
    this.enoughBytes = Math.min(batchBytes, Math.max(LEAST_BYTES, batchBytes / 8));
    this.maxHeap = Math.max(LEAST_HEAP, 2 * batchBytes);
    this.lingerNanos = linger.toNanos();
  }

  synchronized void add(Change change) {
    Entry entry = new Entry(change, change.weight(), change.heapBytes(), System.nanoTime());
    entries.add(entry);
    bytes += entry.weight;
    heap += entry.heap;
    if (entries.size() == 1 || hasEnough()) {
      notifyAll();
    }
  }

  /** Waits for enough changes, or for the oldest to have lingered. Empty once stopped. */
  synchronized List<Change> awaitBatch(BooleanSupplier stopped) throws InterruptedException {
    while (!stopped.getAsBoolean()) {
      Entry oldest = entries.peek();
      long left =
          oldest == null ? Long.MAX_VALUE : lingerNanos - (System.nanoTime() - oldest.arrival);
      if (hasEnough() || left <= 0) {
        return firstBatch();
      }
      TimeUnit.NANOSECONDS.timedWait(this, left);
    }
    return List.of();
  }

  private boolean hasEnough() {
    return bytes >= enoughBytes || heap >= maxHeap / 2;
  }

  private List<Change> firstBatch() {
    List<Change> batch = new ArrayList<>();
    long size = 0;
    for (Entry entry : entries) {
      size += entry.weight;
      if (size > batchBytes && !batch.isEmpty()) {
        break;
      }
      batch.add(entry.change);
    }
    return batch;
  }

  /** Lets go of the oldest changes, which the store or the dead-letter queue now has. */
  synchronized void settle(int count) {
    for (int i = 0; i < count; i++) {
      Entry entry = entries.remove();
      bytes -= entry.weight;
      heap -= entry.heap;
    }
    settled += count;
    notifyAll();
  }

  /**
   * Whether, by this time of {@link System#nanoTime}, less is left than one batch in flight and one
   * ready to follow, and the heap that they take is within its bound.
   */
  synchronized boolean awaitRoom(long deadline) throws InterruptedException {
    while (bytes >= 2 * batchBytes || heap >= maxHeap) {
      long left = deadline - System.nanoTime();
      if (left <= 0) {
        return false;
      }
      TimeUnit.NANOSECONDS.timedWait(this, left);
    }
    return true;
  }

  /** Makes a waiting sender look at its stop signal. */
  synchronized void wake() {
    notifyAll();
  }

  /** Drops the changes of these partitions. No sender may be running. */
  synchronized void forget(Collection<TopicPartition> partitions) {
    entries.removeIf(entry -> partitions.contains(Change.partitionOf(entry.change.record())));
    bytes = entries.stream().mapToLong(Entry::weight).sum();
    heap = entries.stream().mapToLong(Entry::heap).sum();
  }

  synchronized List<SinkRecord> records() {
    return entries.stream().map(entry -> entry.change.record()).toList();
  }

  synchronized long size() {
    return entries.size();
  }

  /** How many changes have ever been settled. */
  synchronized long settled() {
    return settled;
  }
}
