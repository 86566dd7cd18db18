package io.github.jellykafka.connect.sparql.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.connect.sparql.protocol.Endpoint;
import io.github.jellykafka.connect.sparql.protocol.EndpointConfig;
import io.github.jellykafka.connect.sparql.protocol.GraphKeys;
import io.github.jellykafka.connect.sparql.protocol.Request;
import io.github.jellykafka.connect.sparql.protocol.StoreException;
import io.github.jellykafka.connect.sparql.protocol.StoreException.Kind;
import io.github.jellykafka.connect.sparql.protocol.StoreIdentity;
import io.github.jellykafka.connect.sparql.protocol.StoreType;
import io.github.jellykafka.connect.sparql.sink.Step.Action;
import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes steps as one SPARQL Update request. */
final class SparqlUpdate implements Protocol {
  /** Virtuoso's compiler gives out somewhere between 1,000 and 5,000, depending on the terms. */
  private static final int VIRTUOSO_STATEMENTS = 500;

  /** RDF4J's parser recurses for each triple of a template, and overflows before 5,000. */
  private static final int TEMPLATE_STATEMENTS = 200;

  private static final String MEDIA_TYPE = "application/sparql-update";
  private static final String PROBE = "<urn:jelly-kafka:probe> ".repeat(3) + ".\n";

  private final URI url;
  private final StoreIdentity store;
  private final Receipts receipts;
  private final boolean keepsBlankNodes;
  private @Nullable Boolean hasNamedGraphs;

  SparqlUpdate(URI url, StoreIdentity store, Receipts receipts, boolean keepsBlankNodes) {
    this.url = url;
    this.store = store;
    this.receipts = receipts;
    this.keepsBlankNodes = keepsBlankNodes;
  }

  /** The update by whose refusal a store is recognised. */
  static Request nonsense(URI url) {
    return Request.write("POST", url, MEDIA_TYPE, StoreIdentity.NONSENSE.getBytes(UTF_8), false);
  }

  @Override
  public void write(List<Step> steps) {
    Body body = new Body();
    for (int i = 0; i < steps.size(); ) {
      Step first = steps.get(i);
      if (first.action() == Action.DROP) {
        begin(body, "DROP SILENT " + targetOfDrop(first) + "\n");
        i++;
        continue;
      }
      int end = i + 1;
      while (end < steps.size() && steps.get(end).action() == first.action()) {
        end++;
      }
      appendRun(body, first.action(), steps.subList(i, end));
      i = end;
    }
    receipts.write("POST", url, MEDIA_TYPE, body);
  }

  /** No graph holds this triple, so it does not matter which graphs the store looks in. */
  @Override
  public void probe(String graph) {
    String data =
        graph.equals(Step.DEFAULT_GRAPH) ? PROBE : "GRAPH <" + graph + "> { " + PROBE + "}";
    receipts.write("POST", url, MEDIA_TYPE, Body.of("DELETE DATA { " + data + "}"));
  }

  @Override
  public int maxStatements() {
    return store.type() == StoreType.VIRTUOSO ? VIRTUOSO_STATEMENTS : Integer.MAX_VALUE;
  }

  @Override
  public boolean hasNamedGraphs() {
    if (store.type() != StoreType.BLAZEGRAPH) {
      return true;
    }
    if (hasNamedGraphs == null) {
      try {
        probe(GraphKeys.SCRATCH);
        hasNamedGraphs = true;
      } catch (StoreException e) {
        if (!e.deniesNamedGraphs()) {
          throw e;
        }
        hasNamedGraphs = false;
      }
    }
    return hasNamedGraphs;
  }

  private void appendRun(Body body, Action action, List<Step> steps) {
    boolean deletesFromDefault =
        action == Action.DELETE && !steps.stream().allMatch(SparqlUpdate::isNamed);
    String with = deletesFromDefault ? onlyDefaultGraph() : "";
    if (with.isEmpty()) {
      // Virtuoso takes blank nodes in a template, though not in INSERT DATA.
      boolean template =
          keepsBlankNodes && action == Action.INSERT && store.type() == StoreType.VIRTUOSO;
      appendOperation(body, action.name(), template, steps);
    } else {
      Step.cut(steps, Long.MAX_VALUE, TEMPLATE_STATEMENTS)
          .forEach(part -> appendOperation(body, with + action, true, part));
    }
  }

  private static void appendOperation(Body body, String verb, boolean template, List<Step> steps) {
    begin(body, verb + (template ? " {\n" : " DATA {\n"));
    for (Step step : steps) {
      if (isNamed(step)) {
        body.text("GRAPH <").text(step.graph()).text("> {\n").triples(step).text("}\n");
      } else {
        body.triples(step);
      }
    }
    body.text(template ? "} WHERE {}\n" : "}\n");
  }

  /**
   * The WITH clause that keeps a deletion to the default graph, on the stores that otherwise delete
   * the triple from every graph. RDF4J knows the name only there, and not in DELETE DATA.
   */
  private String onlyDefaultGraph() {
    return switch (store.type()) {
      case RDF4J, GRAPHDB, BLAZEGRAPH, NEPTUNE ->
          hasNamedGraphs() ? "WITH <" + store.type().defaultGraphName() + "> " : "";
      case FUSEKI, OXIGRAPH, VIRTUOSO, QLEVER, GENERIC -> "";
      case AUTO ->
          throw new StoreException(
              Kind.FATAL,
              ("A record deletes from the default graph of %s, a store that was not recognised."
                      + " Some stores then delete from every named graph too. Name the store in %s,"
                      + " as generic if it keeps to the standard, or set %s.")
                  .formatted(
                      Endpoint.describe(url), EndpointConfig.STORE_TYPE, EndpointConfig.GRAPH));
    };
  }

  /** Neptune defines its default graph as the union of all graphs. */
  private String targetOfDrop(Step step) {
    if (isNamed(step)) {
      return "GRAPH <" + step.graph() + ">";
    }
    return store.type() == StoreType.NEPTUNE
        ? "GRAPH <" + store.type().defaultGraphName() + ">"
        : "DEFAULT";
  }

  private static boolean isNamed(Step step) {
    return !step.graph().equals(Step.DEFAULT_GRAPH);
  }

  private static void begin(Body body, String operation) {
    body.text((body.length() == 0 ? "" : ";\n") + operation);
  }
}
