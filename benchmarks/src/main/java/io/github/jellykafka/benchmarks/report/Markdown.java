package io.github.jellykafka.benchmarks.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Markdown tables, padded so that they also read well on a terminal. */
final class Markdown {
  private Markdown() {}

  /**
   * A table whose first line is its headings.
   *
   * @param textColumns how many columns are aligned left; the rest are numbers
   */
  static String table(List<List<String>> lines, int textColumns) {
    int[] widths = new int[lines.get(0).size()];
    Arrays.setAll(
        widths, i -> lines.stream().mapToInt(line -> line.get(i).length()).reduce(3, Math::max));
    List<List<String>> ruled = new ArrayList<>(lines);
    ruled.add(
        1,
        IntStream.range(0, widths.length)
            .mapToObj(i -> "-".repeat(widths[i] - 1) + (i < textColumns ? "-" : ":"))
            .toList());
    StringBuilder text = new StringBuilder();
    for (List<String> line : ruled) {
      for (int i = 0; i < widths.length; i++) {
        String padding = " ".repeat(widths[i] - line.get(i).length());
        text.append("| ").append(i < textColumns ? line.get(i) + padding : padding + line.get(i));
        text.append(' ');
      }
      text.append("|\n");
    }
    return text.toString();
  }

  /** The rows of a table that {@link #table} wrote, without its headings. */
  static List<List<String>> rows(String table) {
    return table
        .strip()
        .lines()
        .skip(2)
        .map(line -> Pattern.compile("\\|").splitAsStream(line).skip(1).map(String::strip).toList())
        .toList();
  }
}
