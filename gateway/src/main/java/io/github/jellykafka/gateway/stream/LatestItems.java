package io.github.jellykafka.gateway.stream;

import io.github.jellykafka.gateway.model.Item;
import io.github.jellykafka.gateway.model.Position;
import io.github.jellykafka.gateway.model.Window;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The newest items of a stream, for pollers. They outlast any number of idle windows. */
final class LatestItems {
  /** Each holds its own bytes, so pollers that ask for many counts must not fill the heap. */
  private static final int KEPT_WINDOWS = 4;

  private record Placed(Position before, Item item, Position after) {}

  private final long capacity;
  private final Position start;
  private final Deque<Placed> items = new ArrayDeque<>();
  private final Map<Integer, Window> windows = new HashMap<>();
  private long weight;

  /**
   * No items yet.
   *
   * @param ringCapacity the items may weigh an eighth of this, or else are only one
   */
  LatestItems(long ringCapacity, Position start) {
    this.capacity = ringCapacity / 8;
    this.start = start;
  }

  void add(Position before, Item item) {
    windows.clear();
    items.add(new Placed(before, item, item.passedFrom(before)));
    weight += item.weight();
    while (items.size() > Feed.LATEST_ITEMS || (weight > capacity && items.size() > 1)) {
      weight -= items.remove().item().weight();
    }
  }

  Window window(int count) {
    if (windows.size() == KEPT_WINDOWS && !windows.containsKey(count)) {
      windows.clear();
    }
    return windows.computeIfAbsent(count, this::newest);
  }

  private Window newest(int count) {
    List<Placed> newest = items.stream().skip(Math.max(0, items.size() - count)).toList();
    return newest.isEmpty()
        ? new Window(start, List.of(), start)
        : new Window(
            newest.get(0).before(),
            newest.stream().map(Placed::item).toList(),
            items.getLast().after());
  }
}
