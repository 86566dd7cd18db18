package io.github.jellykafka.codec;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An immutable map from strings to their place in a list, counted from 1. */
final class IriIndex {
  /** Strings whose hashes crowd further than this are left out, which only costs bytes. */
  private static final int PROBES = 8;

  private final @Nullable String[] keys;
  private final long[] slots;
  private final int shift;

  IriIndex(List<String> strings) {
    int size = Integer.highestOneBit(Math.max(1, strings.size())) * 8;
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
    for (int probe = 0; probe < PROBES; probe++) {
      long filled = slots[slot];
      if (filled == 0) {
        break;
      }
      if ((int) (filled >>> Integer.SIZE) == hash && key.equals(keys[slot])) {
        return (int) filled;
      }
      slot = (slot + 1) & (slots.length - 1);
    }
    return 0;
  }

  private void put(String key, int place) {
    int slot = spread(key.hashCode()) >>> shift;
    for (int probe = 0; probe < PROBES; probe++) {
      if (slots[slot] == 0) {
        keys[slot] = key;
        slots[slot] = (long) key.hashCode() << Integer.SIZE | place;
        return;
      }
      slot = (slot + 1) & (slots.length - 1);
    }
  }
}
