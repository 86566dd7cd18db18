package io.github.jellykafka.connect.sparql.sink;

import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.internal.nodes.NodeMaker;
import io.github.jellykafka.codec.internal.terms.PackedStatements;
import io.github.jellykafka.codec.internal.terms.TermKind;
import io.github.jellykafka.codec.internal.terms.TermTable;
import io.github.jellykafka.codec.internal.terms.TermTableBuilder;
import io.github.jellykafka.connect.sparql.protocol.GraphKeys;
import io.github.jellykafka.connect.sparql.protocol.Refusals;
import io.github.jellykafka.connect.sparql.protocol.Skolem;
import io.github.jellykafka.connect.sparql.protocol.TermText;
import io.github.jellykafka.connect.sparql.sink.Step.Action;
import io.github.jellykafka.connect.sparql.sink.Step.Lines;
import io.github.jellykafka.rdf.RdfException;
import io.github.jellykafka.rdf.TextBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.kafka.connect.errors.DataException;

/**
 * Makes steps of the statements of one record: one for each run in the same graph. What cannot be
 * sent as it is raises a {@link DataException} or an {@link RdfException}. Not thread-safe.
 */
final class StepWriter {
  /** Jena's name for all named graphs at once. */
  private static final String UNION_GRAPH = "urn:x-arq:UnionGraph";

  private final TextBuffer text = new TextBuffer();
  private final TermText speller;
  private final Skolem skolem;
  private final boolean keepsBlankNodes;
  private final String defaultGraph;

  StepWriter(SparqlSinkConfig config) {
    this.speller = new TermText(text, config.blankNodeSpelling());
    this.skolem = config.skolem();
    this.keepsBlankNodes = config.keepsBlankNodes();
    this.defaultGraph = config.graph();
  }

  /** The steps that do to each row what the function says. */
  List<Step> steps(PackedStatements statements, IntFunction<Action> actions) {
    try {
      return runs(measure(statements), actions);
    } finally {
      speller.end();
    }
  }

  /** What the store calls the graph that a record's key names. */
  String graphOfKey(String key) {
    TermTableBuilder terms = new TermTableBuilder();
    try {
      int graph = GraphKeys.graphOf(key, terms);
      speller.begin(terms);
      return nameOf(terms, graph);
    } catch (DataException | RdfException | JellyException e) {
      throw new DataException("The key does not name a graph. " + e.getMessage(), e);
    } finally {
      speller.end();
    }
  }

  /** Spells every triple, to check it and to learn its length. */
  private Lines measure(PackedStatements statements) {
    long[] starts = new long[statements.size() + 1];
    for (int row = 0; row < statements.size(); row++) {
      int start = speller.goOnWith(statements.terms());
      speller.triple(statements, row);
      starts[row + 1] = starts[row] + text.size() - start + Step.LINE_END.length();
    }
    return new Lines(statements, starts);
  }

  private List<Step> runs(Lines lines, IntFunction<Action> actions) {
    PackedStatements statements = lines.statements();
    TermTable terms = statements.terms();
    List<Step> steps = new ArrayList<>();
    Map<Integer, String> names = new HashMap<>();
    int from = 0;
    for (int row = 1; row <= statements.size(); row++) {
      int graph = statements.graph(from);
      if (row == statements.size()
          || !terms.same(graph, statements.graph(row))
          || actions.apply(row) != actions.apply(from)) {
        String name = names.computeIfAbsent(graph, id -> nameOf(terms, id));
        steps.add(new Step(actions.apply(from), name, lines, from, row));
        from = row;
      }
    }
    return steps;
  }

  private String nameOf(TermTable terms, int graph) {
    int kind = terms.kind(graph);
    if (kind == TermKind.DEFAULT_GRAPH) {
      return defaultGraph;
    }
    if (kind == TermKind.BLANK && !keepsBlankNodes) {
      return skolem.iriOf(terms.text(graph));
    }
    String name = kind == TermKind.IRI ? terms.text(graph) : null;
    if (name == null || name.equals(UNION_GRAPH)) {
      throw Refusals.of(
          "SPARQL cannot write to a graph of this name", NodeMaker.node(terms, graph).toString());
    }
    // Spelling an IRI checks it.
    speller.goOnWith(terms);
    speller.term(graph);
    return name;
  }
}
