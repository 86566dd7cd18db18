package io.github.jellykafka.connect.sparql.source;

import io.github.jellykafka.connect.sparql.protocol.Retries;
import io.github.jellykafka.connect.sparql.protocol.StoreException;
import io.github.jellykafka.connect.sparql.protocol.StoreException.Kind;
import io.github.jellykafka.connect.sparql.protocol.StoreType;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.jena.query.Query;
import org.apache.jena.sparql.core.Var;
import org.jspecify.annotations.Nullable;

/** Makes one whole {@link Reading} of what the settings ask for, or fails and says why. */
final class Fetcher {
  /** A result that is not whole this many times is not so by chance. */
  private static final int ATTEMPTS = 4;

  private final SparqlSourceConfig config;
  private final QueryClient client;
  private final Retries retries;

  Fetcher(SparqlSourceConfig config, QueryClient client, Retries retries) {
    this.config = config;
    this.client = client;
    this.retries = retries;
  }

  /** The caller closes the reading. */
  Reading fetch(@Nullable Watermark watermark) {
    Retries.Series series = retries.new Series();
    for (int attempt = 1; ; attempt++) {
      try {
        return fetchOnce(watermark);
      } catch (StoreException e) {
        if (e.kind() != Kind.INCOMPLETE || attempt == ATTEMPTS) {
          throw e;
        }
        series.await(e);
      }
    }
  }

  private Reading fetchOnce(@Nullable Watermark watermark) {
    retries.run(client.store()::establish);
    StoreType store = client.store().type();
    Query query = config.query();
    // Virtuoso cuts a DESCRIBE with no sign of it, or answers it with nothing.
    if (query != null && query.isDescribeType() && store != StoreType.VIRTUOSO) {
      return retries.call(() -> describe(query, store));
    }
    if (query == null) {
      String graph = config.graph();
      return graph == null ? export(store) : read(Selection.ofGraph(graph), store, null);
    }
    return read(selection(query, watermark), store, watermark);
  }

  private Reading export(StoreType store) {
    boolean withDefaultGraph = config.getBoolean(SparqlSourceConfig.EXPORT_DEFAULT);
    Reading export;
    try {
      export = read(Selection.ofDataset(store, withDefaultGraph), store, null);
    } catch (StoreException e) {
      if (withDefaultGraph && e.deniesNamedGraphs()) {
        return read(Selection.ofOnlyGraph(), store, null);
      }
      throw e;
    }
    return collect(
            export,
            reading -> {
              if (withDefaultGraph) {
                retries.run(() -> new DefaultGraphProof(client).check(reading));
              }
              return true;
            })
        .orElseThrow();
  }

  private Reading read(Selection selection, StoreType store, @Nullable Watermark watermark) {
    Solutions solutions = new Solutions(client, selection);
    boolean lastingLabels = store == StoreType.VIRTUOSO || store == StoreType.OXIGRAPH;
    Supplier<Reading> fresh = () -> new Reading(config, lastingLabels, watermark);
    Optional<Reading> binary =
        store == StoreType.FUSEKI
            ? retries.call(() -> collect(fresh.get(), solutions::fetchBinary))
            : Optional.empty();
    return binary
        .or(() -> retries.call(() -> collect(fresh.get(), solutions::fetchAtOnce)))
        .or(
            () ->
                collect(
                    fresh.get(),
                    reading -> {
                      solutions.fetchInPages(reading, retries);
                      return true;
                    }))
        .orElseThrow();
  }

  private Selection selection(Query query, @Nullable Watermark watermark) {
    if (query.isDescribeType()) {
      return Selection.ofDescribe(query);
    }
    Var variable = config.watermark();
    Selection all = Selection.ofConstruct(query, variable);
    return variable == null || watermark == null ? all : all.from(variable, watermark.text());
  }

  /** What a DESCRIBE holds is up to the store, so it cannot be counted or paged. */
  private Reading describe(Query query, StoreType store) {
    return collect(
            new Reading(config, store == StoreType.OXIGRAPH, null),
            reading -> {
              long size =
                  client.graph(Queries.prologueOf(query) + Queries.textOf(query), reading::add);
              boolean uncapped = store == StoreType.FUSEKI || store == StoreType.OXIGRAPH;
              return uncapped || size == 0 || canSend(size + 1);
            })
        .orElseThrow(
            () ->
                client.incomplete(
                    "the DESCRIBE fills the largest reply that the store sends. Write it as a CONSTRUCT, which can be paged."));
  }

  /** Whether a reply can hold this many statements, found by having the store make them up. */
  private boolean canSend(long statements) {
    int digits = Long.toString(statements).length();
    String tables =
        IntStream.range(0, digits)
            .mapToObj("VALUES ?d%d { '0' '1' '2' '3' '4' '5' '6' '7' '8' '9' } "::formatted)
            .collect(Collectors.joining());
    String all =
        IntStream.range(0, digits).mapToObj("?d%d"::formatted).collect(Collectors.joining(", "));
    String query =
        "CONSTRUCT { <urn:s> <urn:p> ?n } WHERE { %s BIND(CONCAT(%s) AS ?n) } LIMIT %d"
            .formatted(tables, all, statements);
    return client.graph(query, batch -> {}) == statements;
  }

  /** The reading if the work says that it is whole. Otherwise it is closed. */
  private static Optional<Reading> collect(Reading reading, Predicate<Reading> work) {
    boolean whole = false;
    try {
      whole = work.test(reading);
      return whole ? Optional.of(reading) : Optional.empty();
    } finally {
      if (!whole) {
        reading.close();
      }
    }
  }
}
