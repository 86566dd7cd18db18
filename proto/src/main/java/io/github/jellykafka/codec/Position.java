package io.github.jellykafka.codec;

import java.util.Locale;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.Quad;

/** A place in a statement. */
enum Position {
  SUBJECT(0),
  PREDICATE(1),
  OBJECT(2),
  GRAPH(3);

  /** Its place in the order that fields and columns follow. */
  final int index;

  Position(int index) {
    this.index = index;
  }

  Node of(Quad quad) {
    if (this == OBJECT) {
      return quad.getObject();
    }
    if (this == PREDICATE) {
      return quad.getPredicate();
    }
    return this == SUBJECT ? quad.getSubject() : quad.getGraph();
  }

  int columnTag() {
    return Tags.BATCH_SUBJECTS + (index << 3);
  }

  /** Whether RDF, as opposed to generalized RDF, allows this kind of term here. */
  boolean allows(int kind) {
    return kind == TermKind.IRI || this == OBJECT || (kind == TermKind.BLANK && this != PREDICATE);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
