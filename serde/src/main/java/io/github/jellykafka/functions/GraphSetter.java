package io.github.jellykafka.functions;

import io.github.jellykafka.codec.RdfBatch;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Moves a record's statements into one graph. */
public final class GraphSetter implements UnaryOperator<RdfBatch> {
  /** Null for the default graph. */
  private final @Nullable String graph;

  private final boolean keepNamed;

  private GraphSetter(@Nullable String graph, boolean keepNamed) {
    this.graph = graph;
    this.keepNamed = keepNamed;
  }

  /** Moves every statement into the graph of this name. */
  public static GraphSetter named(String iri) {
    if (!IriTemplate.isIri(iri)) {
      throw new IllegalArgumentException("The graph name '" + iri + "' is not an absolute IRI");
    }
    return new GraphSetter(iri, false);
  }

  /** Moves every statement into the default graph. */
  public static GraphSetter defaultGraph() {
    return new GraphSetter(null, false);
  }

  /** Like this one, but statements that are in a named graph stay there. */
  public GraphSetter keepingNamedGraphs() {
    return new GraphSetter(graph, true);
  }

  @Override
  public RdfBatch apply(RdfBatch batch) {
    return batch.withStatements(batch.packed().inGraph(graph, keepNamed));
  }
}
