package io.github.jellykafka.connect.sparql.source;

import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.connect.sparql.protocol.Endpoint;
import io.github.jellykafka.connect.sparql.protocol.Reply;
import io.github.jellykafka.connect.sparql.protocol.Request;
import io.github.jellykafka.connect.sparql.protocol.StoreException;
import io.github.jellykafka.connect.sparql.protocol.StoreException.Kind;
import io.github.jellykafka.connect.sparql.protocol.StoreIdentity;
import io.github.jellykafka.rdf.RdfException;
import io.github.jellykafka.rdf.RdfInput;
import io.github.jellykafka.rdf.RdfSyntax;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.function.Consumer;
import org.apache.jena.query.ARQ;
import org.apache.jena.riot.resultset.ResultSetLang;
import org.apache.jena.riot.rowset.RowSetReaderRegistry;
import org.apache.jena.sparql.engine.binding.Binding;
import org.apache.jena.sparql.util.Context;
import org.apache.kafka.connect.errors.ConnectException;

/** Runs one query, and streams its reply. A reply that says or shows it is cut off is refused. */
final class QueryClient {
  private static final String SOLUTIONS = "application/sparql-results+json";
  private static final String TRIPLES =
      "application/n-triples, text/turtle;q=0.8, application/rdf+xml;q=0.5";

  /** With these, Virtuoso says that it ran out of time and sends what it had found. */
  private static final List<String> PARTIAL = List.of("X-SQL-State", "X-SPARQL-Anytime");

  private final Endpoint endpoint;
  private final URI url;
  private final StoreIdentity store;
  private final Runnable onRequest;

  QueryClient(SparqlSourceConfig config, Endpoint endpoint, Runnable onRequest) {
    this.endpoint = endpoint;
    this.url = config.queryUrl();
    this.store =
        new StoreIdentity(config, endpoint, Request.query(url, StoreIdentity.NONSENSE, SOLUTIONS));
    this.onRequest = onRequest;
  }

  StoreIdentity store() {
    return store;
  }

  /** What the endpoint says of itself, in N-Triples if it has a description. */
  String serviceDescription() {
    return endpoint.exchange(
        Request.get(url, "application/n-triples"), status -> status < 500, Reply::ends);
  }

  /** Gives the number of solutions. */
  long select(String query, Consumer<Binding> solutions) {
    return run(query, SOLUTIONS, reply -> readSolutions(reply, solutions));
  }

  /** As {@link #select}, in the form of {@link ThriftSolutions} if the store has it. */
  long selectBinary(String query, Consumer<Binding> solutions) {
    String accept = ThriftSolutions.MEDIA_TYPE + ", " + SOLUTIONS + ";q=0.5";
    return run(query, accept, reply -> readSolutions(reply, solutions));
  }

  /** Gives the number of statements. Their blank nodes have the labels of the reply. */
  long graph(String query, Consumer<RdfBatch> statements) {
    return run(query, TRIPLES, reply -> readGraph(reply, statements));
  }

  StoreException incomplete(String reason) {
    return new StoreException(
        Kind.INCOMPLETE, "The result from " + Endpoint.describe(url) + " is not whole: " + reason);
  }

  private long run(String query, String accept, Endpoint.Reader<Long> reader) {
    onRequest.run();
    try {
      return exchange(query, accept, reader);
    } catch (StoreException e) {
      // Retried as a busy store is, the query would use up the store's time for an hour.
      if (e.kind() == Kind.EXHAUSTED) {
        throw incomplete(e.getMessage() + " Raise the store's limit or ask for less.");
      }
      throw e;
    }
  }

  private long exchange(String query, String accept, Endpoint.Reader<Long> reader) {
    return endpoint.exchange(
        Request.query(url, query, accept),
        reply -> {
          for (String header : PARTIAL) {
            if (reply.headers().firstValue(header).isPresent()) {
              throw incomplete(
                  "the store ran out of time (" + header + "). Raise its limit or ask for less.");
            }
          }
          // With this header the cause is a limit on rows, which the caller's count uncovers.
          if (reply.status() == 206 && reply.headers().firstValue("X-SPARQL-MaxRows").isEmpty()) {
            throw incomplete("the store answered 206.");
          }
          return reader.read(reply);
        });
  }

  private long readSolutions(Reply reply, Consumer<Binding> solutions) throws IOException {
    long[] count = {0};
    Consumer<Binding> counting = solutions.andThen(row -> count[0]++);
    try {
      if (reply.mediaType().equals(ThriftSolutions.MEDIA_TYPE)) {
        ThriftSolutions.read(reply.body(), counting);
      } else if (reply.mediaType().endsWith("json")) {
        Context keepLabels = Context.create().set(ARQ.inputGraphBNodeLabels, true);
        RowSetReaderRegistry.createReader(ResultSetLang.RS_JSON)
            .read(reply.body(), keepLabels)
            .forEachRemaining(counting);
      } else {
        throw unexpected(reply, SOLUTIONS);
      }
    } catch (ConnectException | JellyException e) {
      throw e;
    } catch (RuntimeException e) {
      throw incomplete(
          "it breaks off after "
              + count[0]
              + " solutions: "
              + Reply.excerpt(String.valueOf(e.getMessage())));
    }
    return count[0];
  }

  private long readGraph(Reply reply, Consumer<RdfBatch> statements) throws IOException {
    // text/plain is the old media type of N-Triples.
    String type =
        reply.mediaType().equals("text/plain") ? "application/n-triples" : reply.mediaType();
    RdfSyntax syntax = RdfSyntax.byMediaType(type).orElse(null);
    if (syntax == null) {
      throw unexpected(reply, "RDF");
    }
    long[] count = {0};
    CancellationNotice body = new CancellationNotice(reply.body());
    try {
      RdfInput.of(syntax)
          .withBase(Endpoint.describe(url))
          .withScope("")
          .parse(body, statements.andThen(batch -> count[0] += batch.size()));
    } catch (RdfException e) {
      throw incomplete("it breaks off after " + count[0] + " statements: " + e.getMessage());
    }
    if (body.endsWithNotice()) {
      throw incomplete("it ends with a ## line, with which Fuseki reports a query that timed out.");
    }
    return count[0];
  }

  private StoreException unexpected(Reply reply, String expected) throws IOException {
    return new StoreException(
        Kind.FATAL,
        "%s answered with %s, not %s. Check that it is the store's query endpoint. It says: %s"
            .formatted(
                Endpoint.describe(url), reply.mediaType(), expected, Reply.excerpt(reply.start())));
  }
}
