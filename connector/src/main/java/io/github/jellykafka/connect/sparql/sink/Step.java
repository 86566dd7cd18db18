package io.github.jellykafka.connect.sparql.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One change to one graph. Every step is idempotent, and so is any run of steps replayed in order.
 *
 * @param graph an IRI that is safe in a request, or {@link #DEFAULT_GRAPH}
 * @param lines triples in UTF-8, each on one line that ends in {@code " .\n"}
 */
@SuppressWarnings("ArrayRecordComponent") // Steps are never compared, and lines never copied.
record Step(Action action, String graph, byte[] lines, int statements) {
  static final String DEFAULT_GRAPH = "";
  static final String LINE_END = " .\n";

  enum Action {
    INSERT,
    DELETE,
    DROP
  }

  static Step drop(String graph) {
    return new Step(Action.DROP, graph, new byte[0], 0);
  }

  /** Inserts a triple made of this IRI alone, which shows whether a store takes the IRI. */
  static Step mentioning(String iri) {
    String line = "<%1$s> <%1$s> <%1$s>".formatted(iri) + LINE_END;
    return new Step(Action.INSERT, DEFAULT_GRAPH, line.getBytes(UTF_8), 1);
  }

  static long bytesOf(List<Step> steps) {
    return steps.stream().mapToLong(Step::bytes).sum();
  }

  static boolean any(List<Step> steps, Action action) {
    return steps.stream().anyMatch(step -> step.action == action);
  }

  /** Cuts steps into runs within both limits. A statement past the byte limit runs alone. */
  static List<List<Step>> cut(List<Step> steps, long maxBytes, int maxStatements) {
    List<List<Step>> runs = new ArrayList<>();
    List<Step> run = new ArrayList<>();
    long bytes = 0;
    int statements = 0;
    for (Step whole : steps) {
      boolean fits = whole.bytes() <= maxBytes && whole.statements <= maxStatements;
      for (Step step : fits ? List.of(whole) : whole.slices(maxBytes, maxStatements)) {
        int count = Math.max(step.statements, 1);
        if (!run.isEmpty()
            && (step.bytes() > maxBytes - bytes || count > maxStatements - statements)) {
          runs.add(run);
          run = new ArrayList<>();
          bytes = 0;
          statements = 0;
        }
        run.add(step);
        bytes += step.bytes();
        statements += count;
      }
    }
    if (!run.isEmpty()) {
      runs.add(run);
    }
    return runs;
  }

  Step in(String otherGraph) {
    return new Step(action, otherGraph, lines, statements);
  }

  /** The index after the line that begins at this one. */
  int endOfLine(int start) {
    int end = start;
    while (lines[end] != '\n') {
      end++;
    }
    return end + 1;
  }

  private long bytes() {
    return (long) lines.length + graph.length();
  }

  private List<Step> slices(long maxBytes, int maxStatements) {
    List<Step> slices = new ArrayList<>();
    int start = 0;
    int end = 0;
    int count = 0;
    while (end < lines.length) {
      int next = endOfLine(end);
      if (count > 0 && (next - start + graph.length() > maxBytes || count == maxStatements)) {
        slices.add(new Step(action, graph, Arrays.copyOfRange(lines, start, end), count));
        start = end;
        count = 0;
      }
      end = next;
      count++;
    }
    slices.add(new Step(action, graph, Arrays.copyOfRange(lines, start, end), count));
    return slices;
  }
}
