package io.github.jellykafka.benchmarks.report;

import static io.github.jellykafka.benchmarks.Setting.SIZES;

import java.util.List;

/**
 * A ratio that was reached, and the bound that it should keep.
 *
 * @param nodes whether our side makes or takes Jena nodes
 */
public record Target(
    String what, String against, double reached, double bound, boolean atLeast, boolean nodes) {
  static final List<String> HEADINGS =
      List.of("What", "Against", "Our Jena nodes", "Reached", "Target", "Verdict");

  /** A target for a ratio of speeds. */
  public static Target atLeast(double bound, String what, Object against, double reached) {
    return new Target(what, against.toString(), reached, bound, true, false);
  }

  /** A target for a ratio of bytes or times. */
  public static Target atMost(double bound, String what, Object against, double reached) {
    return new Target(what, against.toString(), reached, bound, false, false);
  }

  /** A target for one row's speed over another's at each record size, with a bound for each. */
  public static List<Target> bySize(
      List<Double> bounds, Object what, Figures speed, Object row, Object against) {
    return SIZES.stream()
        .map(
            size ->
                atLeast(
                    bounds.get(SIZES.indexOf(size)),
                    what + ", " + size,
                    against,
                    speed.ratio(row, against, size)))
        .toList();
  }

  /** The same, for a path on which we make or take Jena nodes. */
  public Target withNodes() {
    return new Target(what, against, reached, bound, atLeast, true);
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
        nodes ? "yes" : "no",
        Double.isNaN(reached) ? "not measured" : Table.number(reached) + "x",
        (atLeast ? "at least " : "at most ") + limit + "x",
        met() ? "met" : "MISSED");
  }
}
