package io.github.jellykafka.rdf;

import org.apache.jena.sparql.core.Quad;

/** Takes a document's content in order. What it throws reaches the parser's caller unchanged. */
@FunctionalInterface
interface StatementSink {
  /** The default graph is always {@link Quad#defaultGraphIRI}. */
  void statement(Quad quad);

  default void prefix(String name, String iri) {}
}
