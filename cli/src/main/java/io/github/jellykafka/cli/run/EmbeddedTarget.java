package io.github.jellykafka.cli.run;

import io.github.jellykafka.cli.embedded.Store;
import java.io.PrintWriter;
import java.util.Locale;
import org.apache.jena.query.QueryExecution;
import org.apache.jena.query.ResultSetFormatter;
import org.apache.jena.sparql.exec.http.QueryExecutionHTTP;
import org.jspecify.annotations.Nullable;

/** The embedded Fuseki, which shows with a query what it has received. */
final class EmbeddedTarget implements Target {
  private static final String ALL =
      "{ { ?s ?predicate ?o } UNION { GRAPH ?g { ?s ?predicate ?o } } }";
  private static final String TOTAL = "SELECT (COUNT(*) AS ?statements) " + ALL;
  private static final String COMMONEST =
      "SELECT ?predicate (COUNT(*) AS ?statements) "
          + ALL
          + " GROUP BY ?predicate ORDER BY DESC(?statements) ?predicate LIMIT 10";

  private final Store store;
  private final ConnectorSettings sink;

  EmbeddedTarget(Store store, @Nullable String graph) {
    this.store = store;
    this.sink = StoreTarget.graphStore(store.graphStoreUrl(), graph).sink();
  }

  @Override
  public ConnectorSettings sink() {
    return sink;
  }

  @Override
  public void finish(PrintWriter out) {
    try (QueryExecution total = query(TOTAL);
        QueryExecution commonest = query(COMMONEST)) {
      out.format(
          Locale.ROOT,
          "Fuseki at %s holds %,d distinct statements. Their commonest predicates:%n",
          store.queryUrl(),
          total.execSelect().next().getLiteral("statements").getLong());
      out.println(ResultSetFormatter.asText(commonest.execSelect()).stripTrailing());
    }
  }

  private QueryExecution query(String text) {
    return QueryExecutionHTTP.service(store.queryUrl()).query(text).build();
  }
}
