package io.github.jellykafka.benchmarks.data;

import io.github.jellykafka.codec.RdfBatch;
import java.util.ArrayList;
import java.util.List;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.vocabulary.RDF;

/** The filter that the suites time: it drops every {@code rdf:type} statement. */
public final class Types {
  public static final Node PREDICATE = RDF.Nodes.type;

  private Types() {}

  /** Makes no Jena nodes. */
  public static RdfBatch dropFromBatch(RdfBatch batch) {
    return batch.without(Node.ANY, Node.ANY, PREDICATE, Node.ANY);
  }

  public static RdfBatch dropFromQuads(List<Quad> quads) {
    List<Quad> kept = new ArrayList<>(quads.size());
    for (Quad quad : quads) {
      if (!PREDICATE.equals(quad.getPredicate())) {
        kept.add(quad);
      }
    }
    return RdfBatch.of(kept);
  }
}
