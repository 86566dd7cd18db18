package io.github.jellykafka.functions;

import io.github.jellykafka.codec.RdfBatch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.jena.graph.Node;
import org.apache.jena.riot.out.NodeFmtLib;
import org.apache.jena.sparql.core.Quad;
import org.jspecify.annotations.Nullable;

/**
 * What a record is keyed or split by. A key is an IRI as it is, or {@code _:} and a blank node's
 * label. The default graph has the key {@value #DEFAULT_GRAPH_KEY}.
 */
public enum Grouping {
  /** A blank node belongs to the subject that first refers to it. */
  SUBJECT,
  GRAPH;

  public static final String DEFAULT_GRAPH_KEY = "default";

  /** The statements that share a key. */
  public record Part(String key, RdfBatch batch) {}

  /**
   * The key of a whole record: its first subject that is an IRI, failing that its first subject; or
   * its graph. An empty record has none.
   *
   * @throws FunctionException if the record has several graphs, since sinks replace graphs by key
   */
  public @Nullable String keyOf(RdfBatch batch) {
    List<Quad> quads = batch.quads();
    if (quads.isEmpty()) {
      return null;
    }
    if (this == SUBJECT) {
      for (Quad quad : quads) {
        if (quad.getSubject().isURI()) {
          return key(quad.getSubject());
        }
      }
      return key(quads.get(0).getSubject());
    }
    Node graph = quads.get(0).getGraph();
    for (Quad quad : quads) {
      if (!quad.getGraph().equals(graph)) {
        throw new FunctionException(
            "A record cannot be keyed by graph when it holds several: %s and %s"
                .formatted(describe(graph), describe(quad.getGraph())));
      }
    }
    return key(graph);
  }

  /** The record's parts in order of appearance. Each statement is in exactly one. */
  public List<Part> split(RdfBatch batch) {
    Function<Quad, Node> groupOf = this == SUBJECT ? new Owners(batch)::of : Quad::getGraph;
    Map<Node, List<Quad>> groups = new LinkedHashMap<>();
    for (Quad quad : batch.quads()) {
      groups.computeIfAbsent(groupOf.apply(quad), unused -> new ArrayList<>()).add(quad);
    }
    List<Part> parts = new ArrayList<>(groups.size());
    groups.forEach((node, quads) -> parts.add(new Part(key(node), batch.withQuads(quads))));
    return parts;
  }

  /** The key of a subject or graph. */
  public String key(Node node) {
    return this == GRAPH && Quad.isDefaultGraph(node) ? DEFAULT_GRAPH_KEY : Terms.text(node);
  }

  private static String describe(Node graph) {
    return Quad.isDefaultGraph(graph) ? "the default graph" : NodeFmtLib.strNT(graph);
  }

  /** Follows blank nodes up to the subject that they describe a part of. */
  private static final class Owners {
    private final Map<Node, Node> referrers = new HashMap<>();
    private final Map<Node, Node> owners = new HashMap<>();

    Owners(RdfBatch batch) {
      for (Quad quad : batch.quads()) {
        Node object = quad.getObject();
        if (object.isBlank() && !object.equals(quad.getSubject())) {
          referrers.putIfAbsent(object, quad.getSubject());
        }
      }
    }

    Node of(Quad quad) {
      Node node = quad.getSubject();
      if (!node.isBlank()) {
        return node;
      }
      // The path ends a cycle, and is remembered so that a long list takes linear time.
      Set<Node> path = new LinkedHashSet<>();
      while (!owners.containsKey(node) && referrers.containsKey(node) && path.add(node)) {
        node = referrers.get(node);
      }
      Node owner = owners.getOrDefault(node, node);
      path.forEach(step -> owners.put(step, owner));
      return owner;
    }
  }
}
