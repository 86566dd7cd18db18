package io.github.jellykafka.codec.internal.terms;

import io.github.jellykafka.codec.internal.wire.Bytes;
import java.util.Arrays;

/** Finds the terms of a builder by their bytes, so that a parser adds each only once. */
final class TermIndex {
  private static final int LEAST_SLOTS = 64;

  /** So sparse that a look-up seldom meets another term, which the processor cannot foresee. */
  private static final int SLOTS_PER_TERM = 4;

  private static final long[] NO_SLOTS = {0};

  private final TermTable terms;

  /** Open addressing. A slot is 0, or has a term's hash in its high half and its id in the low. */
  private long[] slots = NO_SLOTS;

  private int count;

  TermIndex(TermTable terms) {
    this.terms = terms;
  }

  /** The id of the term with this first number of its entry and these bytes, or none. */
  int find(int meta, int hash, byte[] text, int from, int length) {
    long[] all = slots;
    int[] entries = terms.entries;
    for (int slot = hash & (all.length - 1); all[slot] != 0; slot = (slot + 1) & (all.length - 1)) {
      int at = TermTable.WIDTH * (int) all[slot];
      if ((int) (all[slot] >>> Integer.SIZE) == hash
          && entries[at + TermTable.META] == meta
          && entries[at + TermTable.LENGTH] == length
          && Bytes.equal(terms.bytes, entries[at + TermTable.FROM], text, from, length)) {
        return (int) all[slot];
      }
    }
    return TermTable.NONE;
  }

  void add(int id) {
    if (++count > slots.length / SLOTS_PER_TERM) {
      long[] before = slots;
      slots = new long[Math.max(LEAST_SLOTS, 2 * before.length)];
      for (long filled : before) {
        if (filled != 0) {
          place(filled);
        }
      }
    }
    place((long) terms.hash(id) << Integer.SIZE | id);
  }

  /** Takes time in proportion to the terms that were added, however many an earlier batch had. */
  void clear() {
    if (slots.length > LEAST_SLOTS + 8L * SLOTS_PER_TERM * count) {
      slots = NO_SLOTS;
    } else if (count > 0) {
      Arrays.fill(slots, 0);
    }
    count = 0;
  }

  private void place(long filled) {
    int slot = (int) (filled >>> Integer.SIZE) & (slots.length - 1);
    while (slots[slot] != 0) {
      slot = (slot + 1) & (slots.length - 1);
    }
    slots[slot] = filled;
  }
}
