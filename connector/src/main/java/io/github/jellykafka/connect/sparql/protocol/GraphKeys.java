package io.github.jellykafka.connect.sparql.protocol;

import io.github.jellykafka.codec.internal.terms.TermKind;
import io.github.jellykafka.codec.internal.terms.TermTable;
import io.github.jellykafka.codec.internal.terms.TermTableBuilder;
import io.github.jellykafka.functions.Grouping;

/** Reads the record keys that name graphs. */
public final class GraphKeys {
  /** A graph of the sink's own, which holds data only while a record is being tried out. */
  public static final String SCRATCH = "urn:jelly-kafka:scratch";

  private GraphKeys() {}

  /** Adds the graph of a key to a table, and returns its id. An IRI may be in angle brackets. */
  public static int graphOf(String key, TermTableBuilder terms) {
    if (key.equals(Grouping.DEFAULT_GRAPH_KEY)) {
      return TermTable.NONE;
    }
    if (key.startsWith("_:")) {
      return terms.add(TermKind.BLANK, TermTable.NONE, key.substring(2));
    }
    boolean bracketed = key.startsWith("<") && key.endsWith(">");
    String iri = bracketed ? key.substring(1, key.length() - 1) : key;
    return terms.asGraph(terms.add(TermKind.IRI, TermTable.NONE, iri));
  }
}
