package io.github.jellykafka.benchmarks.data;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.terms.BlankNodes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;

/** Checks that what arrived is what was sent. A figure for a wrong result is worth nothing. */
public final class Arrival {
  private Arrival() {}

  /** Requires the same statements in the same order. */
  public static void check(Object contender, List<Quad> sent, List<Quad> arrived) {
    checkCount(contender, sent.size(), arrived.size());
    for (int i = 0; i < sent.size(); i++) {
      Quad expected = sent.get(i);
      Quad actual = arrived.get(i);
      if (!expected.equals(actual)
          && !(expected.isDefaultGraph()
              && actual.isDefaultGraph()
              && expected.asTriple().equals(actual.asTriple()))) {
        throw new IllegalStateException(
            contender + " was sent " + expected + " but delivered " + actual);
      }
    }
  }

  /**
   * Requires the same set of statements. Blank nodes may have other labels, so they are compared by
   * their number and by the statements that hold them.
   */
  public static void checkUnordered(Object contender, List<Quad> sent, List<Quad> arrived) {
    if (!Shape.of(sent).equals(Shape.of(arrived))) {
      throw new IllegalStateException(contender + " delivered other statements than it was sent");
    }
  }

  private record Shape(Map<Quad, Integer> masked, int blankNodes) {
    private static final Node MASK = NodeFactory.createBlankNode("any");

    static Shape of(List<Quad> quads) {
      Set<Node> blanks = new HashSet<>();
      UnaryOperator<Node> mask =
          node -> {
            if (!node.isBlank()) {
              return node;
            }
            blanks.add(node);
            return MASK;
          };
      Map<Quad, Integer> masked = new HashMap<>();
      for (Quad quad : new HashSet<>(RdfBatch.of(quads).quads())) {
        masked.merge(BlankNodes.mapTerms(quad, mask), 1, Integer::sum);
      }
      return new Shape(masked, blanks.size());
    }
  }

  /** Requires as many as were sent. */
  public static void checkCount(Object contender, long sent, long arrived) {
    if (sent != arrived) {
      throw new IllegalStateException(
          contender + " was sent " + sent + " but delivered " + arrived);
    }
  }

  /** Counts statements by reading each, so that none can stay unbuilt or be optimised away. */
  public static int touch(List<Quad> quads) {
    int count = 0;
    for (int i = 0; i < quads.size(); i++) {
      count += quads.get(i).getObject() == null ? 0 : 1;
    }
    return count;
  }

  /** The statements in these records. */
  public static long statements(List<RdfBatch> records) {
    return records.stream().mapToLong(RdfBatch::size).sum();
  }
}
