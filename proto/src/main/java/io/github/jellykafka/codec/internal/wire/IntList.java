package io.github.jellykafka.codec.internal.wire;

import java.util.Arrays;

/** A reusable list of numbers. */
public final class IntList {
  private static final int INITIAL = 32;
  private static final int KEPT = 1 << 17;

  private int[] values = new int[INITIAL];
  private int size;

  /** Whether the array is too large to keep. A flag spares {@link #clear} a look at the array. */
  private boolean oversized;

  public int size() {
    return size;
  }

  public int get(int index) {
    return values[index];
  }

  /** The backing array, valid until the list next grows. */
  public int[] array() {
    return values;
  }

  public void add(int value) {
    reserve(1)[size++] = value;
  }

  /** Adds where a field's content starts and ends, and moves past it. */
  public void addSpan(WireInput in) {
    int from = in.span();
    int[] room = reserve(2);
    room[size] = from;
    room[size + 1] = in.position();
    size += 2;
  }

  /** The backing array, with room for this many more. */
  public int[] reserve(int more) {
    if (more > values.length - size) {
      values = Arrays.copyOf(values, Math.max(size + more, 2 * values.length));
      oversized = values.length > KEPT;
    }
    return values;
  }

  /** Forgets the numbers, and lends the array with room for this many. */
  public int[] scratch(int count) {
    clear();
    return reserve(count);
  }

  void resize(int count) {
    size = count;
  }

  public void clear() {
    if (oversized) {
      values = new int[INITIAL];
      oversized = false;
    }
    size = 0;
  }
}
