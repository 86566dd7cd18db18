package io.github.jellykafka.codec.internal.terms;

import io.github.jellykafka.codec.JellyException;
import java.util.Arrays;

/** Gathers {@link PackedStatements}, for one batch after another. Not thread-safe. */
public final class StatementsBuilder {
  private static final int COLUMNS = PackedStatements.COLUMNS;
  private static final int TRIPLE_COLUMNS = PackedStatements.TRIPLE_COLUMNS;
  private static final int[] NO_CELLS = {};
  private static final int MOST_GUESSED_ROWS = 1 << 14;
  private static final int MOST_ROWS = Integer.MAX_VALUE / COLUMNS - 2;

  private final TermTableBuilder terms = new TermTableBuilder();

  /** New for each batch, which then owns it. */
  private int[] cells = NO_CELLS;

  /** The column of graphs is added when the first is named. */
  private int columns = TRIPLE_COLUMNS;

  private int stride;
  private int size;

  /** The statements that are not in the batch, but whose terms were copied with those that are. */
  private int rowsLeftOut;

  /** The size of the last batch: a guess at the next one's. */
  private int lastSize;

  /** Where the terms of the open batch are made. */
  public TermTableBuilder terms() {
    return terms;
  }

  /** The number of statements in the open batch. */
  public int size() {
    return size;
  }

  /** About the bytes of heap that the open batch will take. */
  public long byteSize() {
    return terms.usedBytes() + (long) Integer.BYTES * columns * size;
  }

  /** Adds a statement. Its graph has been through {@link TermTableBuilder#asGraph}. */
  public void add(int subject, int predicate, int object, int graph) {
    if (size == stride) {
      reserve(Math.max(1, Math.min(lastSize, MOST_GUESSED_ROWS)));
    }
    int[] all = cells;
    all[size] = subject;
    all[stride + size] = predicate;
    all[2 * stride + size] = object;
    if (graph != TermTable.NONE) {
      cells(Position.GRAPH)[3 * stride + size] = graph;
    }
    size++;
  }

  /** Adds a copy of a range of a finished batch's statements. */
  public void add(PackedStatements source, int from, int to) {
    if (source.isMostOfTable(to - from) && terms.copier.canCopyAll(source.terms())) {
      addWithTable(source, from, to);
    } else {
      addTermByTerm(source, from, to);
    }
  }

  /** The same, but with only the terms that those statements use. */
  public void addTermByTerm(PackedStatements source, int from, int to) {
    reserve(to - from);
    for (int row = from; row < to; row++) {
      add(source, row);
    }
  }

  /** Adds a copy of a finished batch's statement, and of its terms alone. */
  void add(PackedStatements source, int row) {
    TermTable from = source.terms();
    add(
        terms.copy(from, source.subject(row)),
        terms.copy(from, source.predicate(row)),
        terms.copy(from, source.object(row)),
        terms.copy(from, source.graph(row)));
  }

  /** Makes room for this many more statements. */
  public void reserve(int rows) {
    if (rows > MOST_ROWS - size) {
      throw new JellyException("A batch cannot hold more than " + MOST_ROWS + " statements");
    }
    if (size + rows > stride) {
      resize(Math.max(size + rows, Math.min(2 * stride, MOST_ROWS)));
    }
  }

  /**
   * Adds rows in the default graph, whose {@link #cells} the caller fills. Returns the first.
   *
   * @param quads whether it will fill their graphs too
   */
  public int addRows(int rows, boolean quads) {
    if (quads) {
      cells(Position.GRAPH);
    }
    reserve(rows);
    size += rows;
    return size - rows;
  }

  /** The array that holds a column, valid until more rows or a named graph are added. */
  public int[] cells(Position position) {
    if (position == Position.GRAPH && columns < COLUMNS) {
      columns = COLUMNS;
      cells = stride == 0 ? cells : Arrays.copyOf(cells, COLUMNS * stride);
    }
    return cells;
  }

  /** Where a column starts in the {@link #cells}. */
  public int start(Position position) {
    return position.index * stride;
  }

  /** The open batch without a copy, valid until the builder is next changed. */
  public PackedStatements view() {
    return new PackedStatements(terms, cells, stride, size, size + rowsLeftOut);
  }

  /** The finished batch. The builder starts afresh, and its ids so far mean nothing to it. */
  public PackedStatements build() {
    if (size < stride - stride / 4) {
      resize(size);
    }
    PackedStatements statements =
        new PackedStatements(terms.build(), cells, stride, size, size + rowsLeftOut);
    lastSize = size;
    clearRows();
    return statements;
  }

  /** Drops the open batch. */
  public void clear() {
    terms.clear();
    clearRows();
  }

  private void addWithTable(PackedStatements source, int from, int to) {
    reserve(to - from);
    int shift = terms.copier.copyAll(source.terms());
    for (Position position : source.hasNamedGraphs() ? Position.OF_QUAD : Position.OF_TRIPLE) {
      int[] target = cells(position);
      int[] given = source.cells();
      int at = start(position) + size;
      int first = source.start(position) + from;
      for (int i = 0; i < to - from; i++) {
        target[at + i] = TermCopier.moved(given[first + i], shift);
      }
    }
    size += to - from;
    rowsLeftOut += source.rowsOfTable() - (to - from);
  }

  private void clearRows() {
    rowsLeftOut = 0;
    if (stride > 0) {
      cells = NO_CELLS;
    }
    columns = TRIPLE_COLUMNS;
    stride = 0;
    size = 0;
  }

  private void resize(int rows) {
    int[] resized = new int[columns * rows];
    for (int column = 0; size > 0 && column * stride < cells.length; column++) {
      System.arraycopy(cells, column * stride, resized, column * rows, size);
    }
    cells = resized;
    stride = rows;
  }
}
