package io.github.jellykafka.connect.sparql.sink;

import io.github.jellykafka.codec.internal.terms.PackedStatements;
import java.util.ArrayList;
import java.util.List;

/**
 * One change to one graph. Every step is idempotent, and so is any run of steps replayed in order.
 *
 * @param graph an IRI that is safe in a request, or {@link #DEFAULT_GRAPH}
 * @param from the first of the rows whose triples it adds or deletes
 * @param to the row after the last
 */
record Step(Action action, String graph, Lines lines, int from, int to) {
  static final String DEFAULT_GRAPH = "";
  static final String LINE_END = " .\n";

  enum Action {
    INSERT,
    DELETE,
    DROP
  }

  /**
   * Statements whose triples are known to be safe in a request, each as a line that ends in {@link
   * #LINE_END}. The text is not kept, since it can be thousands of times their size.
   *
   * @param starts for each row, and for the end, the bytes of all the lines before it
   */
  @SuppressWarnings("ArrayRecordComponent") // Lines are never compared.
  record Lines(PackedStatements statements, long[] starts) {
    static final Lines NONE = new Lines(PackedStatements.EMPTY, new long[1]);
  }

  static Step drop(String graph) {
    return new Step(Action.DROP, graph, Lines.NONE, 0, 0);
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
      boolean fits = whole.bytes() <= maxBytes && whole.statements() <= maxStatements;
      for (Step step : fits ? List.of(whole) : whole.slices(maxBytes, maxStatements)) {
        int count = Math.max(step.statements(), 1);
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
    return new Step(action, otherGraph, lines, from, to);
  }

  int statements() {
    return to - from;
  }

  /** The bytes of its lines. */
  long textBytes() {
    return lines.starts[to] - lines.starts[from];
  }

  private long bytes() {
    return textBytes() + graph.length();
  }

  private Step rows(int first, int end) {
    return new Step(action, graph, lines, first, end);
  }

  private List<Step> slices(long maxBytes, int maxStatements) {
    List<Step> slices = new ArrayList<>();
    int start = from;
    for (int row = from + 1; row < to; row++) {
      if (rows(start, row + 1).bytes() > maxBytes || row - start == maxStatements) {
        slices.add(rows(start, row));
        start = row;
      }
    }
    slices.add(rows(start, to));
    return slices;
  }
}
