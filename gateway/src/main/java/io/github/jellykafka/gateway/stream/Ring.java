package io.github.jellykafka.gateway.stream;

import static java.util.Objects.requireNonNull;

import io.github.jellykafka.gateway.model.Item;
import io.github.jellykafka.gateway.model.Position;
import io.github.jellykafka.gateway.model.Window;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The latest windows of a stream, numbered in order, up to a weight. Thread-safe. */
final class Ring {
  /** From {@link #locate}, for a position that is older than the oldest window. */
  static final long TOO_OLD = -1;

  private final long capacity;
  private final Map<Long, Window> windows = new ConcurrentHashMap<>();
  private final AtomicLong weight = new AtomicLong();
  private long first;
  private volatile long next;
  private Position floor;
  private volatile Position head;

  Ring(long capacity, Position start) {
    this.capacity = capacity;
    this.floor = start;
    this.head = start;
  }

  /** The end of the newest window. */
  Position head() {
    return head;
  }

  /** The start of the oldest window. */
  synchronized Position floor() {
    return floor;
  }

  /** The number that the next window will have. */
  long next() {
    return next;
  }

  /** The window of this number, unless it has been dropped. */
  @Nullable Window window(long number) {
    return windows.get(number);
  }

  synchronized void add(List<Item> items, Position end) {
    Window window = new Window(head, items, end);
    weight.addAndGet(window.onGrowth(weight::addAndGet));
    windows.put(next, window);
    head = end;
    next = next + 1;
    trim();
  }

  /** Drops the oldest windows while there is too much. The newest stays, whatever it weighs. */
  synchronized void trim() {
    while (weight.get() > capacity && first < next - 1) {
      Window oldest = requireNonNull(windows.remove(first++));
      weight.addAndGet(-oldest.onGrowth(bytes -> {}));
      floor = oldest.end();
    }
  }

  /** The number of the first window that reaches past the position. */
  synchronized long locate(Position position) {
    if (!position.covers(floor)) {
      return TOO_OLD;
    }
    long low = first;
    long high = next;
    while (low < high) {
      long middle = (low + high) >>> 1;
      if (position.covers(requireNonNull(windows.get(middle)).end())) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
