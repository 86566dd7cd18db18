package io.github.jellykafka.cli.run;

import io.github.jellykafka.connect.sparql.SparqlSinkConnector;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;

/** A SPARQL store. */
record StoreTarget(ConnectorSettings sink) implements Target {
  /** Someone is waiting, so a store that is down is an error within seconds, not an hour. */
  static final String RETRY_MS = "15000";

  static StoreTarget update(String url, @Nullable String graph) {
    return of("sparql.update.url", url, graph);
  }

  static StoreTarget graphStore(String url, @Nullable String graph) {
    return of("sparql.graph.store.url", url, graph);
  }

  @Override
  public void finish(PrintWriter out) {
    out.println("The store has accepted every statement.");
  }

  private static StoreTarget of(String urlKey, String url, @Nullable String graph) {
    return new StoreTarget(
        new ConnectorSettings(new SparqlSinkConnector())
            .with(urlKey, url)
            .with("sparql.graph", graph)
            .with("sparql.retry.timeout.ms", RETRY_MS));
  }
}
