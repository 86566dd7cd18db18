package io.github.jellykafka.gateway.model;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/**
 * The items between two positions, which are sent together. It keeps the bytes that are made of it,
 * so that all subscribers share them. Thread-safe.
 */
public final class Window {
  /** A window is closed once its items weigh this much. */
  public static final int FULL = 256 << 10;

  private static final int OWN_WEIGHT = 512;

  private final Position start;
  private final List<Item> items;
  private final Position end;
  private final Map<Object, Object> made = new ConcurrentHashMap<>(4);
  private volatile LongConsumer growth = bytes -> {};
  private final AtomicLong weight;

  public Window(Position start, List<Item> items, Position end) {
    this.start = start;
    this.items = List.copyOf(items);
    this.end = end;
    long positions = (long) Long.BYTES * end.partitions();
    this.weight =
        new AtomicLong(OWN_WEIGHT + positions + items.stream().mapToLong(Item::weight).sum());
  }

  public Position start() {
    return start;
  }

  public List<Item> items() {
    return items;
  }

  public Position end() {
    return end;
  }

  /** The weight of the items and of all that has been made of them. */
  public long weight() {
    return weight.get();
  }

  /** Has each later gain in weight reported, and returns the weight so far. */
  public long onGrowth(LongConsumer listener) {
    synchronized (weight) {
      growth = listener;
      return weight.get();
    }
  }

  /** What is left of it for a client at this position, which covers its start. */
  public Window after(Position position) {
    if (position.equals(start)) {
      return this;
    }
    List<Item> rest =
        items.stream().filter(item -> item.offset() >= position.offset(item.partition())).toList();
    return new Window(position, rest, end.max(position));
  }

  /** The value for this key, made by the first caller. */
  public <T> T shared(Object key, Class<T> type, Supplier<T> maker, ToLongFunction<T> weigher) {
    Object value = made.get(key);
    return type.cast(value == null ? make(key, maker, weigher) : value);
  }

  private synchronized <T> Object make(Object key, Supplier<T> maker, ToLongFunction<T> weigher) {
    Object present = made.get(key);
    if (present != null) {
      return present;
    }
    T value = maker.get();
    made.put(key, value);
    long gain = weigher.applyAsLong(value);
    synchronized (weight) {
      weight.addAndGet(gain);
      growth.accept(gain);
    }
    return value;
  }
}
