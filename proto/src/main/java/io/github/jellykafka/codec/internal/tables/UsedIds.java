package io.github.jellykafka.codec.internal.tables;

import java.util.List;
import java.util.function.Consumer;

/**
 * Which entries of one shared table encoders have used. Threads share it without a lock: a lost
 * mark only makes an entry look less used than it is.
 */
final class UsedIds {
  private final List<String> entries;
  private final boolean[] used;

  UsedIds(List<String> entries) {
    this.entries = entries;
    this.used = new boolean[entries.size() + 1];
  }

  void mark(int id) {
    // Threads that only read do not take the cache line from each other.
    if (!used[id]) {
      used[id] = true;
    }
  }

  /** Passes on the entries that are marked, and clears the marks. */
  void drain(Consumer<String> target) {
    for (int id = 1; id < used.length; id++) {
      if (used[id]) {
        used[id] = false;
        target.accept(entries.get(id - 1));
      }
    }
  }
}
