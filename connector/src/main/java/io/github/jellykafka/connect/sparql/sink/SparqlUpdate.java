package io.github.jellykafka.connect.sparql.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.connect.sparql.protocol.Endpoint;
import io.github.jellykafka.connect.sparql.protocol.StoreType;
import io.github.jellykafka.connect.sparql.sink.Step.Action;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.util.List;

/** Writes steps as one SPARQL Update request. */
final class SparqlUpdate implements Protocol {
  /** Virtuoso's compiler gives out somewhere between 1,000 and 5,000, depending on the terms. */
  private static final int VIRTUOSO_STATEMENTS = 500;

  private static final byte[] PROBE =
      ("<urn:jelly-kafka:probe> ".repeat(3) + ".\n").getBytes(UTF_8);

  private final URI url;
  private final Endpoint endpoint;
  private final Receipts receipts;
  private final boolean keepsBlankNodes;

  SparqlUpdate(URI url, Endpoint endpoint, Receipts receipts, boolean keepsBlankNodes) {
    this.url = url;
    this.endpoint = endpoint;
    this.receipts = receipts;
    this.keepsBlankNodes = keepsBlankNodes;
  }

  @Override
  public void write(List<Step> steps) {
    // Virtuoso takes blank nodes in a template, though not in INSERT DATA.
    boolean asTemplate = keepsBlankNodes && endpoint.type(url) == StoreType.VIRTUOSO;
    ByteArrayOutputStream body =
        new ByteArrayOutputStream((int) Step.bytesOf(steps) + 32 * steps.size());
    for (int i = 0; i < steps.size(); ) {
      append(body, i == 0 ? "" : ";\n");
      Step first = steps.get(i);
      if (first.action() == Action.DROP) {
        append(body, "DROP SILENT " + (isNamed(first) ? graphClause(first) : "DEFAULT") + "\n");
        i++;
        continue;
      }
      boolean template = asTemplate && first.action() == Action.INSERT;
      append(body, first.action() + (template ? " {\n" : " DATA {\n"));
      for (; i < steps.size() && steps.get(i).action() == first.action(); i++) {
        Step step = steps.get(i);
        append(body, isNamed(step) ? graphClause(step) + " {\n" : "");
        body.writeBytes(step.lines());
        append(body, isNamed(step) ? "}\n" : "");
      }
      append(body, template ? "} WHERE {}\n" : "}\n");
    }
    receipts.write("POST", url, "application/sparql-update", body.toByteArray());
  }

  @Override
  public void probe(String graph) {
    write(List.of(new Step(Action.DELETE, graph, PROBE, 1)));
  }

  @Override
  public int maxStatements() {
    return endpoint.type(url) == StoreType.VIRTUOSO ? VIRTUOSO_STATEMENTS : Integer.MAX_VALUE;
  }

  private static boolean isNamed(Step step) {
    return !step.graph().equals(Step.DEFAULT_GRAPH);
  }

  private static String graphClause(Step step) {
    return "GRAPH <" + step.graph() + ">";
  }

  private static void append(ByteArrayOutputStream body, String text) {
    body.writeBytes(text.getBytes(UTF_8));
  }
}
