package io.github.jellykafka.benchmarks.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Numbers under a caption, with a name for each row and column. */
public final class Table {
  record Column(String heading, List<Double> values) {}

  private final String caption;
  private final List<?> rows;
  private final List<Column> columns = new ArrayList<>();

  /** The caption says what the numbers are, and in which unit. */
  public Table(String caption, List<?> rows) {
    this.caption = caption;
    this.rows = rows;
  }

  /** Adds a column. NaN leaves a cell empty. */
  public Table column(String heading, ToDoubleFunction<Object> valueOfRow) {
    columns.add(new Column(heading, rows.stream().map(valueOfRow::applyAsDouble).toList()));
    return this;
  }

  String caption() {
    return caption;
  }

  List<?> rows() {
    return rows;
  }

  List<Column> columns() {
    return columns;
  }

  String markdown() {
    List<List<String>> lines = new ArrayList<>();
    lines.add(Stream.concat(Stream.of(""), columns.stream().map(Column::heading)).toList());
    for (int i = 0; i < rows.size(); i++) {
      List<String> cells = new ArrayList<>(List.of(rows.get(i).toString()));
      for (Column column : columns) {
        cells.add(number(column.values().get(i)));
      }
      lines.add(cells);
    }
    return caption + ":\n\n" + Markdown.table(lines, 1);
  }

  /** Three significant digits or so: the noise is larger than a fourth. */
  static String number(double value) {
    if (Double.isNaN(value)) {
      return "";
    }
    String pattern = value >= 100 ? "%,.0f" : value >= 10 ? "%.1f" : value >= 1 ? "%.2f" : "%.3f";
    return String.format(Locale.ROOT, pattern, value);
  }
}
