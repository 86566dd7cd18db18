package io.github.jellykafka.codec;

import java.util.Arrays;

/** A column's {@code layouts}: the exceptions to one cell for each run value. */
final class Layouts {
  private static final int SKIP_SHIFT = 5;
  private static final int UNBOUND = 1 << 4;
  private static final int EXTENDED = 15;

  // What a cell that takes no new value holds. Both are odd.
  private static final int SAME_VALUE = 1;
  private static final int WITHOUT_VALUE = 3;

  private Layouts() {}

  /** After {@code skip} single values, the next value fills this many cells, two or more. */
  static void repeat(IntList layouts, int skip, int cells) {
    add(layouts, skip << SKIP_SHIFT, cells - 2);
  }

  /** After {@code skip} single values, this many cells are unbound. */
  static void unbound(IntList layouts, int skip, int cells) {
    add(layouts, skip << SKIP_SHIFT | UNBOUND, cells - 1);
  }

  /**
   * Gives each row the index of its value. Runs are only marked at their ends and then summed, so
   * that no loop has a length that the processor must guess.
   *
   * @param order the index of each run value, and after the last one that of an unbound cell
   * @param cells takes the result, and has room for one more than {@code rows}
   * @return whether any cell is unbound
   */
  static boolean expand(
      IntList layouts, int[] order, int values, int[] cells, int rows, WireInput in) {
    Arrays.fill(cells, 0, rows + 1, 0);
    int[] tokens = layouts.array();
    int taken = 0;
    int added = 0;
    boolean anyUnbound = false;
    for (int next = 0; next < layouts.size(); ) {
      int token = tokens[next++];
      boolean unbound = (token & UNBOUND) != 0;
      // The cells that take no new value.
      long extra = (token & EXTENDED) + 1L;
      if ((token & EXTENDED) == EXTENDED) {
        if (next == layouts.size()) {
          throw in.damaged("A column's last layout lacks its extension");
        }
        extra += Integer.toUnsignedLong(tokens[next++]);
      }
      taken += (token >>> SKIP_SHIFT) + (unbound ? 0 : 1);
      if (taken > values) {
        throw in.damaged("A column's layouts need more values than it has");
      }
      if (extra > rows - values - added) {
        throw in.damaged("A column has more cells than the frame has rows");
      }
      int state = unbound ? WITHOUT_VALUE : SAME_VALUE;
      cells[taken + added] += state;
      added += (int) extra;
      cells[taken + added] -= state;
      anyUnbound |= unbound;
    }
    cells[values + added] += WITHOUT_VALUE;
    int state = 0;
    int value = -1;
    for (int row = 0; row < rows; row++) {
      state += cells[row];
      value += ~state & 1;
      cells[row] = order[state == WITHOUT_VALUE ? values : value];
    }
    return anyUnbound || values + added < rows;
  }

  private static void add(IntList layouts, int head, int length) {
    layouts.add(head | Math.min(length, EXTENDED));
    if (length >= EXTENDED) {
      layouts.add(length - EXTENDED);
    }
  }
}
