package io.github.jellykafka.gateway.model;

import io.github.jellykafka.codec.RdfBatch;
import java.util.Map;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.core.Quad;

/** Estimates the bytes that statements take on the heap. They take fewer in any format. */
public final class Weight {
  private static final int BATCH = 256;
  private static final int TERM = 40;

  /** Jena keeps the tree of such a literal beside its text. */
  private static final String XML_LITERAL = "http://www.w3.org/1999/02/22-rdf-syntax-ns#XMLLiteral";

  private static final int XML_TREE = 12;

  private Weight() {}

  public static long of(RdfBatch batch) {
    long weight = BATCH;
    for (Quad quad : batch.quads()) {
      weight += of(quad);
    }
    for (Map.Entry<String, String> prefix : batch.prefixes().entrySet()) {
      weight += 2L * TERM + prefix.getKey().length() + prefix.getValue().length();
    }
    return weight;
  }

  public static long of(Quad quad) {
    return (quad.isDefaultGraph() ? 0 : of(quad.getGraph()))
        + of(quad.getSubject())
        + of(quad.getPredicate())
        + of(quad.getObject());
  }

  private static long of(Node node) {
    if (node.isTripleTerm()) {
      Triple triple = node.getTriple();
      return TERM + of(triple.getSubject()) + of(triple.getPredicate()) + of(triple.getObject());
    }
    if (node.isLiteral()) {
      String datatype = node.getLiteralDatatypeURI();
      long growth = datatype.equals(XML_LITERAL) ? XML_TREE : 1;
      return TERM + growth * node.getLiteralLexicalForm().length() + datatype.length();
    }
    return (long) TERM + (node.isURI() ? node.getURI() : node.toString()).length();
  }
}
