package io.github.jellykafka.benchmarks.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A Markdown page with parts between {@code <!-- begin NAME -->} and {@code <!-- end NAME -->} that
 * are written from results. A suite replaces its own part, its charts and its rows of the parts
 * {@code targets} and {@code runs}, and leaves everything else as it is.
 */
public final class Page {
  private static final String CHARTS = "charts";
  private static final List<String> RUN_HEADINGS = List.of("Suite", "Seconds", "Input", "Machine");

  private final Path file;

  public Page(Path file) {
    this.file = file;
  }

  /** Fails unless the page has a place for this suite's results. */
  public void check(String suite) throws IOException {
    String page = Files.readString(file);
    List.of(suite, "targets", "runs").forEach(name -> part(page, name));
  }

  /** Writes a suite's results, with how long it took, on what and where. */
  public void update(String suite, Report report, long seconds, String input, String machine)
      throws IOException {
    StringBuilder section = new StringBuilder();
    for (Map.Entry<String, Table> chart : report.charts().entrySet()) {
      String name = CHARTS + "/" + chart.getKey() + ".svg";
      Files.createDirectories(file.resolveSibling(CHARTS));
      Files.writeString(file.resolveSibling(name), Chart.svg(chart.getValue()));
      section.append("![" + chart.getValue().caption() + "](" + name + ")\n\n");
    }
    String page = replace(Files.readString(file), suite, section + report.text());
    List<List<String>> verdicts = report.targets().stream().map(Target::cells).toList();
    page = merge(page, "targets", Target.HEADINGS, verdicts, 2);
    List<String> run = List.of("`" + suite + "`", Long.toString(seconds), input, machine);
    Files.writeString(file, merge(page, "runs", RUN_HEADINGS, List.of(run), 1));
  }

  /** Replaces the rows that start with the same cells, and adds the others. */
  private String merge(
      String page, String name, List<String> headings, List<List<String>> rows, int keyCells) {
    Map<List<String>, List<String>> merged = new LinkedHashMap<>();
    Stream.of(List.of(headings), Markdown.rows(part(page, name).group(1)), rows)
        .flatMap(List::stream)
        .forEach(row -> merged.put(row.subList(0, keyCells), row));
    return replace(page, name, Markdown.table(List.copyOf(merged.values()), headings.size()));
  }

  private String replace(String page, String name, String content) {
    Matcher part = part(page, name);
    return page.substring(0, part.start(1)) + "\n\n" + content + "\n" + page.substring(part.end(1));
  }

  private Matcher part(String page, String name) {
    String begin = "<!-- begin " + name + " -->";
    String end = "<!-- end " + name + " -->";
    Matcher part = Pattern.compile(begin + "(.*?)" + end, Pattern.DOTALL).matcher(page);
    if (!part.find()) {
      throw new IllegalArgumentException(file + " lacks the lines " + begin + " and " + end);
    }
    return part;
  }
}
