package io.github.jellykafka.benchmarks.data;

import io.github.jellykafka.rdf.StatementSink;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.core.Quad;

/**
 * A hash of statements in their order, for files too large to hold. Blank nodes count by the order
 * in which they first appear, so their labels may change, but they may not merge or split.
 */
public final class Fingerprint implements StatementSink {
  private static final long ODD = 0x9E3779B97F4A7C15L;

  private final Map<Node, Integer> blanks = new HashMap<>();
  private long statements;
  private long hash;

  /** What is kept of a fingerprint. */
  public record Value(long statements, long hash) {
    /** Requires a file to hold the statements that this was taken of. */
    public void check(Object contender, Path file) throws IOException {
      Fingerprint found = new Fingerprint();
      Corpus.parse(file, found);
      Arrival.checkCount(contender, statements, found.statements);
      if (found.hash != hash) {
        throw new IllegalStateException(contender + " changed the statements");
      }
    }
  }

  @Override
  public void statement(Quad quad) {
    statements++;
    add(quad.getGraph());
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
