package io.github.jellykafka.codec;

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

  /** Tells the lengths of a column's runs, one after another. */
  static final class Reader {
    final Numbers tokens;
    private final WireInput in;

    /** The values of one cell that come before the exception. */
    private int singles;

    /** The next exception, as {@link #next} gives it, or 0 after the last. */
    private int exception;

    Reader(WireInput in) {
      this.in = in;
      this.tokens = new Numbers(in);
    }

    /** The cells of the next run, negated if they are unbound. */
    int next() {
      if (singles-- > 0) {
        return 1;
      }
      int cells = exception;
      load();
      return cells;
    }

    boolean exceptionsLeft() {
      return exception != 0;
    }

    /** Takes the next token. */
    void load() {
      if (!tokens.more()) {
        singles = Integer.MAX_VALUE;
        exception = 0;
        return;
      }
      int token = tokens.next();
      int length = token & EXTENDED;
      if (length == EXTENDED) {
        if (!tokens.more()) {
          throw in.damaged("A column's last layout lacks its extension");
        }
        // No frame has so many rows, so the column is refused at its end.
        length += (int) Math.min(Integer.toUnsignedLong(tokens.next()), 1 << 30);
      }
      singles = token >>> SKIP_SHIFT;
      exception = (token & UNBOUND) == 0 ? length + 2 : -(length + 1);
    }
  }
}
