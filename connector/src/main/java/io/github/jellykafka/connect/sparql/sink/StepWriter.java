package io.github.jellykafka.connect.sparql.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.connect.sparql.protocol.Skolem;
import io.github.jellykafka.connect.sparql.protocol.TermText;
import io.github.jellykafka.connect.sparql.sink.Step.Action;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.Quad;
import org.apache.kafka.connect.errors.DataException;
import org.jspecify.annotations.Nullable;

/** Writes the statements of one record as steps: one for each run in the same graph. */
final class StepWriter {
  private final StringBuilder text = new StringBuilder();
  private final TermText terms = new TermText(text, this::blankNode);
  private final Skolem skolem;
  private final boolean keepsBlankNodes;
  private final String defaultGraph;
  private final List<Step> steps = new ArrayList<>();
  private Action action = Action.INSERT;
  private @Nullable Node graph;
  private String graphName = Step.DEFAULT_GRAPH;
  private int statements;

  StepWriter(SparqlSinkConfig config) {
    this.skolem = config.skolem();
    this.keepsBlankNodes = config.keepsBlankNodes();
    this.defaultGraph = config.graph();
  }

  /** Begins a record, forgetting whatever a refused one left behind. */
  void begin() {
    steps.clear();
    text.setLength(0);
    statements = 0;
    graph = null;
  }

  /**
   * @throws DataException if the statement cannot be sent as it is
   */
  void add(Action next, Quad quad) {
    if (next != action || !quad.getGraph().equals(graph)) {
      endStep();
      graphName = nameOf(quad.getGraph());
      graph = quad.getGraph();
      action = next;
    }
    terms.triple(quad.getSubject(), quad.getPredicate(), quad.getObject());
    text.append(Step.LINE_END);
    statements++;
  }

  List<Step> end() {
    endStep();
    return List.copyOf(steps);
  }

  /** What the store calls a graph. */
  String nameOf(Node name) {
    if (Quad.isDefaultGraph(name)) {
      return defaultGraph;
    }
    if (name.isBlank() && !keepsBlankNodes) {
      return skolem.iriOf(name.getBlankNodeLabel());
    }
    if (!name.isURI() || Quad.isUnionGraph(name)) {
      throw TermText.refusal("SPARQL cannot write to a graph of this name", name.toString());
    }
    TermText.iri(name.getURI());
    return name.getURI();
  }

  private void endStep() {
    if (statements > 0) {
      steps.add(new Step(action, graphName, text.toString().getBytes(UTF_8), statements));
      text.setLength(0);
      statements = 0;
    }
  }

  private String blankNode(String label) {
    if (!keepsBlankNodes) {
      return '<' + skolem.iriOf(label) + '>';
    }
    return "_:b" + HexFormat.of().formatHex(label.getBytes(UTF_8));
  }
}
