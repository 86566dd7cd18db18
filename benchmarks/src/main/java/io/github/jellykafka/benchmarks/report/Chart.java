package io.github.jellykafka.benchmarks.report;

import java.util.List;
import java.util.Locale;

/** Draws a table as SVG: a panel of horizontal bars for each column, each on a scale of its own. */
final class Chart {
  private static final int LABEL_WIDTH = 240;
  private static final int PANEL_WIDTH = 200;
  private static final int LONGEST_BAR = 145;
  private static final int ROW_HEIGHT = 22;
  private static final int TOP = 54;
  private static final String OURS = "#0b6fa4";
  private static final String PEER = "#9aa5ad";

  private Chart() {}

  static String svg(Table table) {
    int width = LABEL_WIDTH + PANEL_WIDTH * table.columns().size();
    int height = TOP + ROW_HEIGHT * table.rows().size() + 10;
    StringBuilder svg = new StringBuilder();
    svg.append(
        line(
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' role='img'"
                + " font-family='sans-serif' font-size='12' fill='#1f2328'>",
            width, height));
    svg.append(line("<title>%s</title>", escaped(table.caption())));
    svg.append(line("<rect width='%d' height='%d' fill='white'/>", width, height));
    svg.append(text(10, 20, "font-weight='bold'", table.caption()));
    for (int row = 0; row < table.rows().size(); row++) {
      int baseline = TOP + row * ROW_HEIGHT + 12;
      svg.append(text(LABEL_WIDTH - 10, baseline, "text-anchor='end'", table.rows().get(row)));
    }
    for (int column = 0; column < table.columns().size(); column++) {
      panel(svg, table.rows(), table.columns().get(column), LABEL_WIDTH + column * PANEL_WIDTH);
    }
    return svg.append("</svg>\n").toString();
  }

  private static void panel(StringBuilder svg, List<?> rows, Table.Column column, int left) {
    svg.append(text(left, TOP - 10, "font-weight='bold'", column.heading()));
    double largest =
        column.values().stream().filter(Double::isFinite).max(Double::compare).orElse(1.0);
    for (int row = 0; row < rows.size(); row++) {
      double value = column.values().get(row);
      int top = TOP + row * ROW_HEIGHT;
      int length = (int) Math.ceil(LONGEST_BAR * value / largest);
      String colour = rows.get(row).toString().startsWith("jelly-kafka") ? OURS : PEER;
      svg.append(
          line(
              "<rect x='%d' y='%d' width='%d' height='16' fill='%s'/>", left, top, length, colour));
      svg.append(text(left + length + 5, top + 12, "text-anchor='start'", Table.number(value)));
    }
  }

  private static String text(int x, int y, String style, Object content) {
    return line("<text x='%d' y='%d' %s>%s</text>", x, y, style, escaped(content.toString()));
  }

  @SuppressWarnings("AnnotateFormatMethod") // Error Prone's annotations are not on the class path.
  private static String line(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values) + "\n";
  }

  private static String escaped(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;");
  }
}
