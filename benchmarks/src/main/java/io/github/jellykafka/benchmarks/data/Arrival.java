package io.github.jellykafka.benchmarks.data;

import io.github.jellykafka.codec.RdfBatch;
import java.util.List;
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
