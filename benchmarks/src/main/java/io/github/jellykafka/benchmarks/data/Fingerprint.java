package io.github.jellykafka.benchmarks.data;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.core.Quad;

/**
 * A hash of the statements of one graph in their order, for files too large to hold. Blank nodes
 * count by the order in which they first appear, so their labels may change, but they may not merge
 * or split.
 */
public final class Fingerprint {
  private static final long ODD = 0x9E3779B97F4A7C15L;

  private final Map<Node, Integer> blanks = new HashMap<>();
  private final Node graph;
  private long statements;
  private long hash;

  /** The name of the graph is not hashed, only whether a statement is in it. */
  public Fingerprint(Node graph) {
    this.graph = graph;
  }

  /** What is kept of a fingerprint. */
  public record Value(long statements, long hash) {
    /** Requires a file to hold the statements that this was taken of, in this graph. */
    public void check(Object contender, Path file, Node graph) throws IOException {
      Fingerprint found = new Fingerprint(graph);
      Corpus.parse(file, found::statement);
      Arrival.checkCount(contender, statements, found.statements);
      if (found.hash != hash) {
        throw new IllegalStateException(contender + " changed the statements");
      }
    }
  }

  public void statement(Quad quad) {
    statements++;
    add(quad.getGraph().equals(graph) ? 0 : 1);
    add(quad.asTriple());
  }

  public Value value() {
    return new Value(statements, hash);
  }

  private void add(Triple triple) {
    add(triple.getSubject());
    add(triple.getPredicate());
    add(triple.getObject());
  }

  private void add(Node node) {
    if (node.isTripleTerm()) {
      add(node.getTriple());
    } else if (node.isBlank()) {
      add(blanks.computeIfAbsent(node, first -> blanks.size()));
    } else if (node.isURI()) {
      add(node.getURI().hashCode());
    } else {
      add(node.getLiteralLexicalForm().hashCode());
      add(node.getLiteralDatatypeURI().hashCode());
      add(node.getLiteralLanguage().hashCode());
    }
  }

  private void add(int value) {
    hash = Long.rotateLeft((hash + value) * ODD, 29);
  }
}
