package io.github.jellykafka.connect.sparql.protocol;

import io.github.jellykafka.functions.Grouping;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;

/** Reads the record keys that name graphs. */
public final class GraphKeys {
  /** A graph of the sink's own, which holds data only while a record is being tried out. */
  public static final String SCRATCH = "urn:jelly-kafka:scratch";

  private GraphKeys() {}

  /** The graph of a key. An IRI may stand in angle brackets. */
  public static Node graphOf(String key) {
    if (key.equals(Grouping.DEFAULT_GRAPH_KEY)) {
      return Quad.defaultGraphIRI;
    }
    if (key.startsWith("_:")) {
      return NodeFactory.createBlankNode(key.substring(2));
    }
    boolean bracketed = key.startsWith("<") && key.endsWith(">");
    return NodeFactory.createURI(bracketed ? key.substring(1, key.length() - 1) : key);
  }
}
