package io.github.jellykafka.codec.internal.terms;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Statements as four columns of ids in a {@link TermTable}. Immutable. */
public final class PackedStatements {
  static final int COLUMNS = 4;
  static final int TRIPLE_COLUMNS = 3;

  public static final PackedStatements EMPTY =
      new PackedStatements(TermTable.EMPTY, new int[0], 0, 0, 0);

  /** A selection shares a table of up to this size, however little of it it uses. */
  private static final int SMALL_TABLE_BYTES = 4096;

  /** A selection of less than one row in so many gets a table of its own. */
  private static final int SPARSE = 4;

  private static final int OBJECT_BYTES = 128;

  private final TermTable terms;

  /**
   * The columns, one after another in the order of {@link Position}, each with room to spare. That
   * of the graphs may be missing if they are all the default one.
   */
  private final int[] cells;

  private final int stride;
  private final int size;
  private final boolean namedGraphs;

  /** The number of statements that the table was built for. */
  private final int rowsOfTable;

  PackedStatements(TermTable terms, int[] cells, int stride, int size, int rowsOfTable) {
    this.terms = terms;
    this.cells = cells;
    this.stride = stride;
    this.size = size;
    this.rowsOfTable = rowsOfTable;
    int graphs = 0;
    for (int at = start(Position.GRAPH), end = Math.min(at + size, cells.length); at < end; at++) {
      graphs |= cells[at];
    }
    this.namedGraphs = graphs != TermTable.NONE;
  }

  public TermTable terms() {
    return terms;
  }

  public int size() {
    return size;
  }

  public boolean hasNamedGraphs() {
    return namedGraphs;
  }

  /** Whether the table also serves statements that are not among these. */
  public boolean isSelection() {
    return size < rowsOfTable;
  }

  /** The bytes of heap that it keeps alive, without shared tables. */
  public long byteSize() {
    return OBJECT_BYTES + terms.byteSize() + (long) Integer.BYTES * cells.length;
  }

  public int term(int row, Position position) {
    return position == Position.GRAPH ? graph(row) : cells[start(position) + row];
  }

  public int subject(int row) {
    return cells[row];
  }

  public int predicate(int row) {
    return cells[stride + row];
  }

  public int object(int row) {
    return cells[2 * stride + row];
  }

  /** {@link TermTable#NONE} for the default graph. */
  public int graph(int row) {
    return namedGraphs ? cells[3 * stride + row] : TermTable.NONE;
  }

  /**
   * All columns, for a loop over one of them from its {@link #start}. They must not be changed.
   * That of the graphs is there only if any is named.
   */
  public int[] cells() {
    return cells;
  }

  public int start(Position position) {
    return position.index * stride;
  }

  /** The rows that a range of the array names, in that order. */
  public PackedStatements select(int[] rows, int from, int to) {
    return isSparse(to - from)
        ? copy(rows, from, to, new StatementsBuilder())
        : view(rows, from, to);
  }

  /** The rows of each group, in their order. Groups are numbered from 0. */
  public List<PackedStatements> split(int[] groupOfRow, int groups) {
    int[] ends = new int[groups + 1];
    for (int row = 0; row < size; row++) {
      ends[groupOfRow[row] + 1]++;
    }
    Arrays.parallelPrefix(ends, Integer::sum);
    int[] rows = new int[size];
    for (int row = 0; row < size; row++) {
      rows[ends[groupOfRow[row]]++] = row;
    }
    StatementsBuilder builder = new StatementsBuilder();
    List<PackedStatements> parts = new ArrayList<>(groups);
    for (int group = 0, from = 0; group < groups; from = ends[group++]) {
      int to = ends[group];
      parts.add(isSparse(to - from) ? copy(rows, from, to, builder) : view(rows, from, to));
    }
    return parts;
  }

  /**
   * The statements in another graph.
   *
   * @param iri the graph's name, or null for the default graph
   * @param keepNamed whether statements that are in a named graph stay there
   */
  public PackedStatements inGraph(@Nullable String iri, boolean keepNamed) {
    TermTable extended = terms;
    int graph = TermTable.NONE;
    if (iri != null) {
      TermTableBuilder builder = TermTableBuilder.extending(terms);
      graph = builder.asGraph(builder.add(TermKind.IRI, TermTable.NONE, iri));
      extended = builder.build();
    }
    int[] moved = Arrays.copyOf(cells, COLUMNS * stride);
    for (int at = start(Position.GRAPH), end = at + size; at < end; at++) {
      moved[at] = keepNamed && moved[at] != TermTable.NONE ? moved[at] : graph;
    }
    return new PackedStatements(extended, moved, stride, size, rowsOfTable);
  }

  /** The statements with every blank node's label mapped, also inside triple terms. */
  public PackedStatements relabelled(UnaryOperator<String> labels) {
    TermTableBuilder builder = TermTableBuilder.extending(terms);
    for (int id = 1; id < terms.count(); id++) {
      if (terms.kind(id) == TermKind.BLANK) {
        builder.relabel(id, labels.apply(terms.text(id)));
      }
    }
    return new PackedStatements(builder.build(), cells, stride, size, rowsOfTable);
  }

  /** The statements, of a table without a shared one, with some terms replaced by shared ones. */
  PackedStatements renumbered(int[] newIds, TermTable shared) {
    int[] renumbered = new int[cells.length];
    for (int at = 0; at < cells.length; at++) {
      renumbered[at] = newIds[cells[at]];
    }
    return new PackedStatements(
        terms.renumbered(newIds, shared), renumbered, stride, size, rowsOfTable);
  }

  int rowsOfTable() {
    return rowsOfTable;
  }

  /** Whether so many rows use at least about half of the table. */
  boolean isMostOfTable(int rows) {
    return rows > 0 && rows >= rowsOfTable - rows;
  }

  /** Whether so few rows would keep much more alive than they use. */
  private boolean isSparse(int rows) {
    return rows < rowsOfTable / SPARSE && terms.byteSize() > SMALL_TABLE_BYTES;
  }

  private PackedStatements view(int[] rows, int from, int to) {
    int count = to - from;
    int[] selected = new int[(namedGraphs ? COLUMNS : TRIPLE_COLUMNS) * count];
    for (int i = 0; i < count; i++) {
      int row = rows[from + i];
      selected[i] = subject(row);
      selected[count + i] = predicate(row);
      selected[2 * count + i] = object(row);
      if (namedGraphs) {
        selected[3 * count + i] = graph(row);
      }
    }
    return new PackedStatements(terms, selected, count, count, rowsOfTable);
  }

  private PackedStatements copy(int[] rows, int from, int to, StatementsBuilder builder) {
    builder.reserve(to - from);
    for (int i = from; i < to; i++) {
      builder.add(this, rows[i]);
    }
    return builder.build();
  }
}
