package io.github.jellykafka.connect.sparql.source;

import io.github.jellykafka.connect.sparql.protocol.EndpointConfig;
import io.github.jellykafka.connect.sparql.protocol.StoreException;
import io.github.jellykafka.connect.sparql.protocol.StoreException.Kind;
import io.github.jellykafka.connect.sparql.protocol.StoreIdentity;
import io.github.jellykafka.connect.sparql.protocol.StoreType;

/**
 * Proves that what an export gives as the default graph is that graph. In the queries of many
 * stores, it is the union of all graphs instead.
 */
final class DefaultGraphProof {
  private static final String NAMED = "GRAPH ?g { ?s ?p ?o }";
  private static final String DEFAULT = "?s ?p ?o";
  private static final String FEATURES = "http://www.w3.org/ns/sparql-service-description#";

  private final QueryClient client;

  DefaultGraphProof(QueryClient client) {
    this.client = client;
  }

  /**
   * @throws StoreException if the export may have too much or too little in its default graph
   */
  void check(Reading export) {
    StoreIdentity store = client.store();
    if (store.type().defaultGraphName() != null || store.type() == StoreType.VIRTUOSO) {
      // Any store finds nothing under another store's name for the default graph.
      if (!store.isRecognised() && !export.hasTriples() && hasTripleOnlyIn(DEFAULT, NAMED)) {
        throw client.incomplete(
            "the store has a default graph, but not where "
                + EndpointConfig.STORE_TYPE
                + " says to look for it. Correct that setting.");
      }
    } else if (export.hasTriples()
        && export.hasNamedGraphs()
        && !(store.type() == StoreType.OXIGRAPH && describesItselfWithoutUnion())
        && !hasTripleOnlyIn(NAMED, DEFAULT)) {
      throw new StoreException(
          Kind.FATAL,
          ("The store's default graph shows every triple of its named graphs, so it may be their"
                  + " union, and an export cannot tell which triples it really holds. Name the store"
                  + " in %s, or set %s=false to export only the named graphs.")
              .formatted(EndpointConfig.STORE_TYPE, SparqlSourceConfig.EXPORT_DEFAULT));
    }
  }

  private boolean hasTripleOnlyIn(String one, String other) {
    String query = "SELECT ?s WHERE { %s FILTER NOT EXISTS { %s } } LIMIT 1".formatted(one, other);
    return client.select(query, row -> {}) > 0;
  }

  /** Oxigraph's service description lists this feature whenever it is on. */
  private boolean describesItselfWithoutUnion() {
    String description = client.serviceDescription();
    return description.contains(FEATURES + "Service")
        && !description.contains(FEATURES + "UnionDefaultGraph");
  }
}
