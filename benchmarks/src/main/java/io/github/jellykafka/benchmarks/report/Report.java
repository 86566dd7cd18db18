package io.github.jellykafka.benchmarks.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What one suite found. */
public final class Report {
  public static final String ALL_NODES = "Every row makes or takes Jena nodes.";
  public static final String ONLY_BATCHES =
      "The row on batches makes no Jena nodes. The others make or take them.";
  public static final String NO_NODES = "No row makes Jena nodes.";

  private final List<String> blocks = new ArrayList<>();
  private final Map<String, Table> charts = new LinkedHashMap<>();
  private final List<Target> targets = new ArrayList<>();

  /** Adds a table, and below it a sentence that says which of its rows use Jena nodes. */
  public void add(Table table, String nodes) {
    blocks.add(table.markdown());
    note(nodes);
  }

  public void add(Target target) {
    targets.add(target);
  }

  /** Adds a sentence about the input. */
  public void note(String sentence) {
    blocks.add(sentence + "\n");
  }

  /** Adds a chart of a table, for the page only. The name is that of its file. */
  public void chart(String name, Table table) {
    charts.put(name, table);
  }

  public List<Target> targets() {
    return targets;
  }

  /** The tables and notes, in Markdown. */
  public String text() {
    return String.join("\n", blocks);
  }

  /** A table of targets and their verdicts, in Markdown. */
  public static String verdicts(List<Target> targets) {
    List<List<String>> lines = new ArrayList<>(List.of(Target.HEADINGS));
    targets.forEach(target -> lines.add(target.cells()));
    return Markdown.table(lines, Target.HEADINGS.size());
  }

  Map<String, Table> charts() {
    return charts;
  }
}
