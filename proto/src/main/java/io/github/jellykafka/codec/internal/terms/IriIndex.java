package io.github.jellykafka.codec.internal.terms;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the IRIs of a table by their strings, whose hashes Java keeps. Thread-safe. */
public final class IriIndex {
  /** Set in a slot that more than one string asked for. */
  private static final long CROWDED = 1L << 31;

  private final TermTable terms;
  private final @Nullable String[] keys;

  /** The hash of the slot's string in the high half, and its id in the low one. */
  private final long[] slots;

  private final int shift;

  /** Threads count it down without a lock. Any count will do, and any of the equal strings. */
  private int adoptionsLeft;

  /** Strings whose slot an earlier one has. */
  private final Map<String, Integer> others = new HashMap<>();

  /** An index of a table whose terms, from id 1 on, have these texts. */
  public IriIndex(TermTable terms, List<String> strings) {
    this.terms = terms;
    int size = Integer.highestOneBit(Math.max(1, strings.size())) * 16;
    keys = new String[size];
    slots = new long[size];
    adoptionsLeft = size;
    shift = Integer.numberOfLeadingZeros(size) + 1;
    for (int i = 0; i < strings.size(); i++) {
      if (terms.kind(i + 1) == TermKind.IRI && get(strings.get(i)) == 0) {
        put(strings.get(i), i + 1);
      }
    }
  }

  /** Spreads a string's hash into its high bits. */
  public static int spread(int hash) {
    return hash * 0x9E3779B9;
  }

  public TermTable terms() {
    return terms;
  }

  /** The IRI's id, or 0. */
  @SuppressWarnings("ReferenceEquality") // Only a short cut.
  public int get(String key) {
    int hash = key.hashCode();
    int slot = spread(hash) >>> shift;
    long filled = slots[slot];
    if ((int) (filled >>> Integer.SIZE) == hash && (key == keys[slot] || adopt(key, slot))) {
      return (int) (filled & ~CROWDED);
    }
    return (filled & CROWDED) == 0 ? 0 : others.getOrDefault(key, 0);
  }

  /**
   * Whether another object spells a slot's string. If so it takes the slot, for as long as that is
   * allowed: callers tend to bring the same object again, which is then found without reading it.
   */
  private boolean adopt(String key, int slot) {
    boolean equal = key.equals(keys[slot]);
    if (equal && adoptionsLeft > 0) {
      adoptionsLeft--;
      keys[slot] = key;
    }
    return equal;
  }

  private void put(String key, int id) {
    int slot = spread(key.hashCode()) >>> shift;
    if (slots[slot] == 0) {
      keys[slot] = key;
      slots[slot] = (long) key.hashCode() << Integer.SIZE | id;
    } else {
      slots[slot] |= CROWDED;
      others.put(key, id);
    }
  }
}
