package io.github.jellykafka.connect.sparql.sink;

import java.util.List;

/** One way of writing to a store. Each call tries once, and throws a StoreException if it fails. */
interface Protocol {
  /** A graph of the sink's own, which holds data only while a replacement is being tried out. */
  String SCRATCH_GRAPH = "urn:jelly-kafka:scratch";

  /** Leaves each graph as these steps, applied in order, would. */
  void write(List<Step> steps);

  /** A write to this graph that changes nothing: it shows whether the store takes writes at all. */
  void probe(String graph);

  /** The most statements that one call of {@link #write} may carry. */
  int maxStatements();
}
