package io.github.jellykafka.connect.sparql.sink;

import java.util.List;

/** One way of writing to a store. Each call tries once, and throws a StoreException if it fails. */
interface Protocol {
  /** Leaves each graph as these steps, applied in order, would. */
  void write(List<Step> steps);

  /** A write to this graph that changes nothing: it shows whether the store takes writes at all. */
  void probe(String graph);

  /** The most statements that one call of {@link #write} may carry. */
  int maxStatements();

  /** Whether {@link #write} would make a request for each graph of these steps. */
  default boolean writesGraphsApart(List<Step> steps) {
    return false;
  }

  /** False if the store is known to have only a default graph. */
  default boolean hasNamedGraphs() {
    return true;
  }
}
