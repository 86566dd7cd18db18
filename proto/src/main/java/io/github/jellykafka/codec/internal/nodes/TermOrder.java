package io.github.jellykafka.codec.internal.nodes;

import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.core.Quad;

/** A total order on terms as written, never by value, so that a set has one encoding. */
final class TermOrder {
  private TermOrder() {}

  static int compare(Quad a, Quad b) {
    int order = compare(a.getGraph(), b.getGraph());
    if (order == 0) {
      order = compare(a.getSubject(), b.getSubject());
    }
    if (order == 0) {
      order = compare(a.getPredicate(), b.getPredicate());
    }
    return order == 0 ? compare(a.getObject(), b.getObject()) : order;
  }

  @SuppressWarnings("ReferenceEquality") // Only a short cut.
  private static int compare(Node a, Node b) {
    if (a == b) {
      return 0;
    }
    int order = Integer.compare(rank(a), rank(b));
    if (order != 0) {
      return order;
    }
    if (a.isURI()) {
      return a.getURI().compareTo(b.getURI());
    }
    if (a.isBlank()) {
      return a.getBlankNodeLabel().compareTo(b.getBlankNodeLabel());
    }
    if (a.isLiteral()) {
      return compareLiterals(a, b);
    }
    return a.isTripleTerm() ? compare(quad(a.getTriple()), quad(b.getTriple())) : 0;
  }

  private static int compareLiterals(Node a, Node b) {
    int order = a.getLiteralLexicalForm().compareTo(b.getLiteralLexicalForm());
    if (order == 0) {
      order = a.getLiteralDatatypeURI().compareTo(b.getLiteralDatatypeURI());
    }
    if (order == 0) {
      order = a.getLiteralLanguage().compareTo(b.getLiteralLanguage());
    }
    return order != 0
        ? order
        : String.valueOf(a.getLiteralBaseDirection())
            .compareTo(String.valueOf(b.getLiteralBaseDirection()));
  }

  private static Quad quad(Triple triple) {
    return Quad.create(Quad.defaultGraphIRI, triple);
  }

  private static int rank(Node node) {
    if (node.isURI()) {
      return 0;
    }
    if (node.isBlank()) {
      return 1;
    }
    if (node.isLiteral()) {
      return 2;
    }
    return node.isTripleTerm() ? 3 : 4;
  }
}
