package io.github.jellykafka.connect.sparql.sink;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.terms.StatementsBuilder;
import io.github.jellykafka.codec.internal.terms.TermKind;
import io.github.jellykafka.codec.internal.terms.TermTable;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes terms of the names of graphs, so that they are checked and tried like any other IRI. */
final class GraphNames {
  private GraphNames() {}

  /** For each named graph of the steps, a triple that is made of its name alone. */
  static RdfBatch of(List<Step> steps) {
    StatementsBuilder triples = new StatementsBuilder();
    Set<String> seen = new HashSet<>();
    for (Step step : steps) {
      if (!step.graph().equals(Step.DEFAULT_GRAPH) && seen.add(step.graph())) {
        int name = triples.terms().add(TermKind.IRI, TermTable.NONE, step.graph());
        triples.add(name, name, name, TermTable.NONE);
      }
    }
    return RdfBatch.of(triples.build(), Map.of());
  }
}
