package io.github.jellykafka.codec;

import java.util.Arrays;
import org.apache.jena.graph.Node;
import org.jspecify.annotations.Nullable;

/** A column's {@code layouts}: the exceptions to one cell for each run value. */
final class Layouts {
  private static final int SKIP_SHIFT = 5;
  private static final int UNBOUND = 1 << 4;
  private static final int EXTENDED = 15;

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
   * Spreads the run values, which fill the end of {@code cells}, over their cells.
   *
   * @return whether any cell is unbound
   */
  static boolean expand(IntList layouts, @Nullable Node[] cells, int values, WireInput in) {
    int read = cells.length - values;
    int write = 0;
    boolean anyUnbound = false;
    int[] tokens = layouts.array();
    int next = 0;
    while (next < layouts.size()) {
      int token = tokens[next++];
      int skip = token >>> SKIP_SHIFT;
      boolean unbound = (token & UNBOUND) != 0;
      // Cells beyond one for each value: what the gap between writing and reading must hold.
      long extra = (token & EXTENDED) + 1L;
      if ((token & EXTENDED) == EXTENDED) {
        if (next == layouts.size()) {
          throw in.damaged("A column's last layout lacks its extension");
        }
        extra += Integer.toUnsignedLong(tokens[next++]);
      }
      int taken = unbound ? skip : skip + 1;
      if (taken > cells.length - read) {
        throw in.damaged("A column's layouts need more values than it has");
      }
      if (extra > read - write) {
        throw in.damaged("A column has more cells than the frame has rows");
      }
      for (int end = read + taken; read < end; ) {
        cells[write++] = cells[read++];
      }
      Node value = unbound ? null : cells[write - 1];
      for (int end = write + (int) extra; write < end; ) {
        cells[write++] = value;
      }
      anyUnbound |= unbound;
    }
    if (write == read) {
      return anyUnbound;
    }
    System.arraycopy(cells, read, cells, write, cells.length - read);
    Arrays.fill(cells, write + cells.length - read, cells.length, null);
    return true;
  }

  private static void add(IntList layouts, int head, int length) {
    layouts.add(head | Math.min(length, EXTENDED));
    if (length >= EXTENDED) {
      layouts.add(length - EXTENDED);
    }
  }
}
