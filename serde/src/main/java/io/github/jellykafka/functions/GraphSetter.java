package io.github.jellykafka.functions;

import io.github.jellykafka.codec.RdfBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;

/** Moves a record's statements into one graph. */
public final class GraphSetter implements UnaryOperator<RdfBatch> {
  private final Node graph;
  private final boolean keepNamed;

  private GraphSetter(Node graph, boolean keepNamed) {
    this.graph = graph;
    this.keepNamed = keepNamed;
  }

  /** Moves every statement into the graph of this name. */
  public static GraphSetter named(String iri) {
    if (!IriTemplate.isIri(iri)) {
      throw new IllegalArgumentException("The graph name '" + iri + "' is not an absolute IRI");
    }
    return new GraphSetter(NodeFactory.createURI(iri), false);
  }

  /** Moves every statement into the default graph. */
  public static GraphSetter defaultGraph() {
    return new GraphSetter(Quad.defaultGraphIRI, false);
  }

  /** Like this one, but statements that are in a named graph stay there. */
  public GraphSetter keepingNamedGraphs() {
    return new GraphSetter(graph, true);
  }

  @Override
  public RdfBatch apply(RdfBatch batch) {
    List<Quad> moved = new ArrayList<>(batch.size());
    for (Quad quad : batch.quads()) {
      moved.add(
          keepNamed && !quad.isDefaultGraph()
              ? quad
              : Quad.create(graph, quad.getSubject(), quad.getPredicate(), quad.getObject()));
    }
    return batch.withQuads(moved);
  }
}
