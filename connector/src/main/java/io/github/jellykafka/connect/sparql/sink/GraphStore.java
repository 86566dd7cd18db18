package io.github.jellykafka.connect.sparql.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.connect.sparql.protocol.Endpoint;
import io.github.jellykafka.connect.sparql.protocol.GraphKeys;
import io.github.jellykafka.connect.sparql.protocol.Request;
import io.github.jellykafka.connect.sparql.protocol.StoreException;
import io.github.jellykafka.connect.sparql.protocol.StoreIdentity;
import io.github.jellykafka.connect.sparql.protocol.StoreType;
import io.github.jellykafka.connect.sparql.sink.Step.Action;
import io.github.jellykafka.rdf.RdfSyntax;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes insertions and drops with the Graph Store Protocol, in as few requests as it can. */
final class GraphStore implements Protocol {
  private static final String NO_TRIPLES = "#\n";

  private final URI url;
  private final Endpoint endpoint;
  private final StoreIdentity store;
  private final Receipts receipts;
  private @Nullable GraphParameter proved;

  GraphStore(URI url, Endpoint endpoint, StoreIdentity store, Receipts receipts) {
    this.url = url;
    this.endpoint = endpoint;
    this.store = store;
    this.receipts = receipts;
  }

  /** The upload by whose refusal a store is recognised. */
  static Request nonsense(URI url) {
    return Request.write(
        "POST",
        GraphParameter.GRAPH.urlOf(url, GraphKeys.SCRATCH),
        RdfSyntax.TURTLE.mediaType(),
        StoreIdentity.NONSENSE.getBytes(UTF_8),
        false);
  }

  @Override
  public void write(List<Step> steps) {
    Map<String, List<Step>> graphs = new LinkedHashMap<>();
    Set<String> dropped = new HashSet<>();
    for (Step step : steps) {
      List<Step> insertions = graphs.computeIfAbsent(step.graph(), graph -> new ArrayList<>());
      if (step.action() == Action.DROP) {
        insertions.clear();
        dropped.add(step.graph());
      } else {
        insertions.add(step);
      }
    }
    if (graphs.size() > 1 && !writesGraphsApart(steps)) {
      Body quads = new Body();
      steps.forEach(quads::quads);
      receipts.write("POST", url, RdfSyntax.NQUADS.mediaType(), quads);
      return;
    }
    graphs.forEach(
        (graph, insertions) -> {
          if (!insertions.isEmpty()) {
            Body triples = new Body();
            insertions.forEach(triples::triples);
            send(dropped.contains(graph) ? "PUT" : "POST", graph, triples);
          } else if (!drop(graph)) {
            // A wrong URL answers 404 just as a graph that is already gone does.
            probe(GraphKeys.SCRATCH);
          }
        });
  }

  @Override
  public void probe(String graph) {
    send("POST", graph, Body.of(NO_TRIPLES));
    if (graph.equals(GraphKeys.SCRATCH)) {
      drop(graph);
    }
  }

  @Override
  public int maxStatements() {
    return Integer.MAX_VALUE;
  }

  @Override
  public boolean writesGraphsApart(List<Step> steps) {
    return !takesQuads() || Step.any(steps, Action.DROP);
  }

  /** Whether there was such a graph. */
  private boolean drop(String graph) {
    try {
      receipts.delete(urlOf(graph));
      return true;
    } catch (StoreException e) {
      if (e.status() == 404) {
        return false;
      }
      throw e;
    }
  }

  private void send(String method, String graph, Body triples) {
    // The lines are valid as either. Turtle is the one that the protocol obliges a store to take.
    RdfSyntax syntax = takesQuads() ? RdfSyntax.NTRIPLES : RdfSyntax.TURTLE;
    receipts.write(method, urlOf(graph), syntax.mediaType(), triples);
  }

  /** Posting quads is an extension, and a store without it may put them all in one graph. */
  private boolean takesQuads() {
    StoreType type = store.type();
    return parameter() == GraphParameter.CONTEXT
        || (store.isRecognised() && (type == StoreType.FUSEKI || type == StoreType.OXIGRAPH));
  }

  private URI urlOf(String graph) {
    return parameter().urlOf(url, graph);
  }

  /** Every write asks for this first, so none is sent without the proof. */
  private GraphParameter parameter() {
    if (proved == null) {
      proved = GraphParameter.provedAt(url, endpoint, store);
    }
    return proved;
  }
}
