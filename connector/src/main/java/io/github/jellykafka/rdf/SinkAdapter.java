package io.github.jellykafka.rdf;

import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.riot.system.StreamRDFBase;
import org.apache.jena.sparql.core.Quad;
import org.jspecify.annotations.Nullable;

/** Hands a parser's output to a sink, and remembers the sink's failure, which parsers disguise. */
final class SinkAdapter extends StreamRDFBase {
  private final StatementSink sink;
  private @Nullable RuntimeException failure;

  SinkAdapter(StatementSink sink) {
    this.sink = sink;
  }

  @Override
  public void triple(Triple triple) {
    quad(Quad.create(Quad.defaultGraphIRI, triple));
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // Sinks are promised this instance of the marker.
  public void quad(Quad quad) {
    Node graph = quad.getGraph();
    boolean otherMarker =
        graph != Quad.defaultGraphIRI && (graph == null || Quad.isDefaultGraph(graph));
    try {
      sink.statement(otherMarker ? Quad.create(Quad.defaultGraphIRI, quad.asTriple()) : quad);
    } catch (RuntimeException e) {
      failure = e;
      throw e;
    }
  }

  @Override
  public void prefix(String name, String iri) {
    if (!TermRules.hasLoneSurrogate(name + ' ' + iri)) {
      sink.prefix(name, iri);
    }
  }

  void rethrowFailure() {
    if (failure != null) {
      throw failure;
    }
  }
}
