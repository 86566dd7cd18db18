package io.github.jellykafka.connect.sparql.protocol;

import io.github.jellykafka.connect.RecordPieces;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;

/** The record keys that name graphs. */
public final class GraphKeys {
  private GraphKeys() {}

  public static String keyOf(Node graph) {
    if (Quad.isDefaultGraph(graph)) {
      return RecordPieces.DEFAULT_GRAPH_KEY;
    }
    return graph.isBlank() ? "_:" + graph.getBlankNodeLabel() : graph.getURI();
  }

  /** The graph of a key. An IRI may stand in angle brackets. */
  public static Node graphOf(String key) {
    if (key.equals(RecordPieces.DEFAULT_GRAPH_KEY)) {
      return Quad.defaultGraphIRI;
    }
    if (key.startsWith("_:")) {
      return NodeFactory.createBlankNode(key.substring(2));
    }
    boolean bracketed = key.startsWith("<") && key.endsWith(">");
    return NodeFactory.createURI(bracketed ? key.substring(1, key.length() - 1) : key);
  }
}
