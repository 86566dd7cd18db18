package io.github.jellykafka.benchmarks.report;

import java.util.List;

/** A ratio that was reached, and the bound that it should keep. */
public record Target(String what, String against, double reached, double bound, boolean atLeast) {
  static final List<String> HEADINGS = List.of("What", "Against", "Reached", "Target", "Verdict");

  /** A target for a ratio of speeds. */
  public static Target atLeast(double bound, String what, Object against, double reached) {
    return new Target(what, against.toString(), reached, bound, true);
  }

  /** A target for a ratio of bytes or times. */
  public static Target atMost(double bound, String what, Object against, double reached) {
    return new Target(what, against.toString(), reached, bound, false);
  }

  /** False also where nothing was measured. */
  public boolean met() {
    return atLeast ? reached >= bound : reached <= bound;
  }

  List<String> cells() {
    String limit = Double.toString(bound).replaceFirst("\\.0$", "");
    return List.of(
        what,
        against,
        Table.number(reached) + "x",
        (atLeast ? "at least " : "at most ") + limit + "x",
        met() ? "met" : "MISSED");
  }
}
