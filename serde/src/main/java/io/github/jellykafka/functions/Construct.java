package io.github.jellykafka.functions;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.terms.BlankNodes;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.query.QueryType;
import org.apache.jena.sparql.core.Quad;

/**
 * Rewrites a record with a SPARQL CONSTRUCT, whose template may use GRAPH. The record's prefixes
 * and blank nodes carry over.
 */
public final class Construct implements UnaryOperator<RdfBatch> {
  private final RecordQuery query;

  /** With a time limit of ten seconds a record. */
  public Construct(String query) {
    this(query, TimeLimit.DEFAULT);
  }

  public Construct(String query, Duration timeLimit) {
    this.query = new RecordQuery(query, QueryType.CONSTRUCT, timeLimit);
  }

  /** The blank nodes that the query makes are new at every call. */
  @Override
  public RdfBatch apply(RdfBatch batch) {
    return apply(batch, BlankNodes::freshScope);
  }

  /** The blank nodes that the query makes are numbered in a {@linkplain BlankNodes scope}. */
  public RdfBatch apply(RdfBatch batch, Supplier<String> scope) {
    Set<Quad> quads = new LinkedHashSet<>();
    UnaryOperator<Node> finish = new NewBlankNodes(batch, scope)::rename;
    return query.run(
        batch,
        execution -> {
          RecordQuery.drain(
              execution.constructQuads(),
              quad -> {
                if (isRdf(quad)) {
                  quads.add(BlankNodes.mapTerms(inOneDefaultGraph(quad), finish));
                }
              });
          return batch.withQuads(List.copyOf(quads));
        });
  }

  /** SPARQL leaves out what a template cannot make into a statement. Jena leaves that to us. */
  private static boolean isRdf(Quad quad) {
    return quad.isConcrete()
        && isResource(quad.getSubject())
        && quad.getPredicate().isURI()
        && isResource(quad.getGraph());
  }

  private static boolean isResource(Node node) {
    return node.isURI() || node.isBlank();
  }

  private static Quad inOneDefaultGraph(Quad quad) {
    return quad.isDefaultGraph() ? Quad.create(Quad.defaultGraphIRI, quad.asTriple()) : quad;
  }

  /** Jena labels new nodes at random, so a redelivered record would give other ones. */
  private static final class NewBlankNodes {
    private final RdfBatch input;
    private final Supplier<String> scopes;
    private final Set<Node> existing = new HashSet<>();
    private final Map<Node, Node> renamed = new HashMap<>();
    private String scope = "";
    private int next;

    NewBlankNodes(RdfBatch input, Supplier<String> scopes) {
      this.input = input;
      this.scopes = scopes;
    }

    Node rename(Node node) {
      if (!node.isBlank()) {
        return RecordQuery.requireAbsolute(node);
      }
      if (scope.isEmpty()) {
        scope = scopes.get() + "c";
        input.quads().forEach(quad -> BlankNodes.mapTerms(quad, this::remember));
      }
      return existing.contains(node) ? node : renamed.computeIfAbsent(node, unused -> nextFree());
    }

    private Node remember(Node node) {
      if (node.isBlank()) {
        existing.add(node);
      }
      return node;
    }

    /** An earlier CONSTRUCT of the same chain may have used this scope. */
    private Node nextFree() {
      Node node;
      do {
        node = NodeFactory.createBlankNode(scope + next++);
      } while (existing.contains(node));
      return node;
    }
  }
}
