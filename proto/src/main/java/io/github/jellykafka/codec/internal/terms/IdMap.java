package io.github.jellykafka.codec.internal.terms;

import java.util.Arrays;

/**
 * A number for each of some ids, in an array that is emptied in constant time. It lets work be done
 * once for each term instead of for each statement. An id without a number has 0.
 */
public final class IdMap {
  private static final long ROUND = 1L << Integer.SIZE;
  private static final long LASTING = Integer.MAX_VALUE * ROUND;
  private static final int KEPT_SLOTS = 1 << 17;
  private static final long[] NO_SLOTS = {};

  /** The low half holds a number, and the high half the last round in which it counts. */
  private long[] slots = NO_SLOTS;

  private long round = ROUND;
  private TermTable shared = TermTable.EMPTY;

  /** The slot of id 0. Those of a shared table's terms come before it. */
  private int origin;

  public int get(int id) {
    int slot = origin + id;
    return slot < slots.length && slots[slot] >= round ? (int) slots[slot] : 0;
  }

  public void put(int id, int number) {
    store(id, round | Integer.toUnsignedLong(number));
  }

  /** As {@link #put}, but a shared term's number lasts while batches have that shared table. */
  public void putLasting(int id, int number) {
    store(id, (id < 0 ? LASTING : round) | Integer.toUnsignedLong(number));
  }

  /** Forgets all but the lasting numbers. */
  public void clear() {
    round += ROUND;
    if (round == LASTING) {
      slots = NO_SLOTS;
      round = ROUND;
    }
  }

  /** Forgets the lasting numbers too. */
  public void clearAll() {
    Arrays.fill(slots, 0, Math.min(origin, slots.length), 0);
    clear();
  }

  /** Clears the map for the ids of this table. */
  @SuppressWarnings("ReferenceEquality") // Tables have no other equality.
  public void startOn(TermTable terms) {
    if (slots.length > KEPT_SLOTS && terms.count() < slots.length / 4) {
      slots = NO_SLOTS;
    }
    if (terms.shared() == shared) {
      clear();
    } else {
      clearAll();
      shared = terms.shared();
      origin = shared.count() - 1;
    }
  }

  private void store(int id, long content) {
    int slot = origin + id;
    if (slot >= slots.length) {
      slots = Arrays.copyOf(slots, slot + slot / 2 + 32);
    }
    slots[slot] = content;
  }
}
