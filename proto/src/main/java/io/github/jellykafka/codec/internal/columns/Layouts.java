package io.github.jellykafka.codec.internal.columns;

import io.github.jellykafka.codec.internal.terms.Position;
import io.github.jellykafka.codec.internal.wire.Numbers;
import io.github.jellykafka.codec.internal.wire.Tags;
import io.github.jellykafka.codec.internal.wire.WireOutput;
import org.jspecify.annotations.Nullable;

/** A column's {@code layouts}: the exceptions to one cell for each run value. */
final class Layouts {
  private static final int SKIP_SHIFT = 5;
  private static final int UNBOUND = 1 << 4;
  private static final int EXTENDED = 15;

  private Layouts() {}

  /** Gathers the layouts of one column after another. */
  static final class Writer {
    private final WireOutput tokens = new WireOutput();

    /** The row after the last exception. */
    private int next;

    void start(int firstRow) {
      tokens.clear();
      next = firstRow;
    }

    /** Notes rows that are unbound, or two or more with one value. */
    void add(int from, int to, boolean unbound) {
      int length = to - from - (unbound ? 1 : 2);
      tokens.varint(
          (from - next) << SKIP_SHIFT | (unbound ? UNBOUND : 0) | Math.min(length, EXTENDED));
      if (length >= EXTENDED) {
        tokens.varint(length - EXTENDED);
      }
      next = to;
    }

    void writeTo(WireOutput out) {
      if (tokens.size() > 0) {
        out.bytes(Tags.COLUMN_LAYOUTS, tokens.buffer(), 0, tokens.size());
      }
    }
  }

  /**
   * Spreads a column's run values over its cells. Unbound cells are left as they are.
   *
   * @return what is wrong with the layouts, or null
   */
  static @Nullable String spread(
      Numbers tokens, int[] values, int count, int[] cells, int from, int to, Position position) {

    int taken = 0;
    int at = from;
    while (tokens.more()) {
      int token = tokens.next();
      int singles = token >>> SKIP_SHIFT;
      boolean unbound = (token & UNBOUND) != 0;
      long length = (token & EXTENDED) + (unbound ? 1L : 2L);
      if ((token & EXTENDED) == EXTENDED) {
        if (!tokens.more()) {
          return "A column's last layout lacks its extension";
        }
        length += Integer.toUnsignedLong(tokens.next());
      }
      if (singles + (unbound ? 0 : 1) > count - taken) {
        return "A column's layouts need more values than it has";
      }
      if (singles + length > to - at) {
        return tooManyCells(position);
      }
      if (unbound && position != Position.GRAPH) {
        return termMissing(position);
      }
      // One loop for the single values and the run after them, since each loop's end is a surprise.
      int run = taken + singles;
      int end = at + singles + (unbound ? 0 : (int) length);
      for (int value = taken; at < end; at++) {
        cells[at] = values[value];
        value = Math.min(value + 1, run);
      }
      taken = unbound ? run : run + 1;
      at += unbound ? (int) length : 0;
    }
    if (count - taken > to - at) {
      return tooManyCells(position);
    }
    System.arraycopy(values, taken, cells, at, count - taken);
    return count - taken < to - at && position != Position.GRAPH ? termMissing(position) : null;
  }

  private static String tooManyCells(Position position) {
    return "The " + position + " column has more cells than the frame has rows";
  }

  private static String termMissing(Position position) {
    return "The " + position + " column leaves a statement without its term";
  }
}
