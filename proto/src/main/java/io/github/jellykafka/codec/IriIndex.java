package io.github.jellykafka.codec;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An immutable map from strings to their place in a list, counted from 1. */
final class IriIndex {
  /** Set in a slot that more than one string asked for. */
  private static final long CROWDED = 1L << 31;

  private final @Nullable String[] keys;

  /** The hash of the slot's string in the high half, and its place in the low one. */
  private final long[] slots;

  private final int shift;

  /** Strings whose slot an earlier one has. */
  private final Map<String, Integer> others = new HashMap<>();

  IriIndex(List<String> strings) {
    int size = Integer.highestOneBit(Math.max(1, strings.size())) * 16;
    keys = new String[size];
    slots = new long[size];
    shift = Integer.numberOfLeadingZeros(size) + 1;
    for (int i = 0; i < strings.size(); i++) {
      put(strings.get(i), i + 1);
    }
  }

  /** Spreads a string's hash into its high bits. */
  static int spread(int hash) {
    return hash * 0x9E3779B9;
  }

  /** The string's place, or 0. */
  int get(String key) {
    int hash = key.hashCode();
    int slot = spread(hash) >>> shift;
    long filled = slots[slot];
    if ((int) (filled >>> Integer.SIZE) == hash && key.equals(keys[slot])) {
      return (int) (filled & ~CROWDED);
    }
    return (filled & CROWDED) == 0 ? 0 : others.getOrDefault(key, 0);
  }

  private void put(String key, int place) {
    int slot = spread(key.hashCode()) >>> shift;
    if (slots[slot] == 0) {
      keys[slot] = key;
      slots[slot] = (long) key.hashCode() << Integer.SIZE | place;
    } else {
      slots[slot] |= CROWDED;
      others.put(key, place);
    }
  }
}
