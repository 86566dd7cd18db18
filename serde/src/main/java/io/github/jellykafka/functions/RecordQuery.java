package io.github.jellykafka.functions;

import io.github.jellykafka.codec.RdfBatch;
import java.io.StringReader;
import java.time.Duration;
import java.util.Iterator;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.jena.graph.Node;
import org.apache.jena.query.ARQ;
import org.apache.jena.query.Query;
import org.apache.jena.query.QueryCancelledException;
import org.apache.jena.query.QueryException;
import org.apache.jena.query.QueryFactory;
import org.apache.jena.query.QueryType;
import org.apache.jena.query.Syntax;
import org.apache.jena.shared.JenaException;
import org.apache.jena.sparql.exec.QueryExec;
import org.apache.jena.sparql.lang.arq.javacc.ARQParser;
import org.apache.jena.sparql.lang.arq.javacc.Token;

/** A SPARQL query that is parsed once and then sees one record at a time, and nothing else. */
final class RecordQuery {
  static final int MAX_RESULTS = 1_000_000;

  // Jena's own base is the working directory, which would end up in users' data.
  private static final String NO_BASE = "no-base://relative/";

  private final Query query;
  private final TimeLimit limit;

  RecordQuery(String text, QueryType type, Duration timeLimit) {
    this.limit = new TimeLimit(timeLimit);
    try {
      this.query = QueryFactory.create(text, NO_BASE, Syntax.syntaxARQ);
    } catch (QueryException e) {
      String problem = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
      throw new IllegalArgumentException("The query is not valid SPARQL: " + problem, e);
    }
    if (query.queryType() != type) {
      throw new IllegalArgumentException(
          "The query must be " + type + ", not " + query.queryType());
    }
    requireLocal(text);
    Query spelledOut = query.cloneQuery();
    spelledOut.setBaseURI((String) null);
    if (spelledOut.toString().contains(NO_BASE)) {
      throw new IllegalArgumentException("The query has a relative IRI but no BASE");
    }
    // Jena would do this on first use, which threads must not race for.
    query.ensureResultVars();
  }

  /** Refuses what reaches outside the record. Tokens show it however deeply it is nested. */
  static void requireLocal(String text) {
    ARQParser tokens = new ARQParser(new StringReader(text));
    for (Token token = tokens.getNextToken(); token.kind != 0; token = tokens.getNextToken()) {
      if (token.image.equalsIgnoreCase("SERVICE") || token.image.equalsIgnoreCase("FROM")) {
        throw new IllegalArgumentException(
            "A query sees only its record, so it cannot use %s (line %d, column %d)"
                .formatted(token.image, token.beginLine, token.beginColumn));
      }
    }
  }

  Query query() {
    return query;
  }

  <T> T run(RdfBatch batch, Function<QueryExec, T> read) {
    try (QueryExec execution =
        QueryExec.dataset(batch.toDataset())
            .query(query)
            .set(ARQ.httpServiceAllowed, false)
            // With these on, some predicates, such as rdfs:member, would not mean themselves.
            .set(ARQ.enablePropertyFunctions, false)
            .set(ARQ.propertyFunctions, false)
            .timeout(limit.millis(), TimeUnit.MILLISECONDS)
            .build()) {
      return read.apply(execution);
    } catch (QueryCancelledException e) {
      throw limit.exceeded("The query");
    } catch (JenaException e) {
      throw new FunctionException("The query failed: " + e.getMessage(), e);
    }
  }

  /** Hands over every result, up to the limit that keeps a cross product from filling the heap. */
  static <T> void drain(Iterator<T> results, Consumer<T> consumer) {
    for (int count = 0; results.hasNext(); count++) {
      if (count == MAX_RESULTS) {
        throw new FunctionException(
            "The query gives more than the limit of " + MAX_RESULTS + " results for one record");
      }
      consumer.accept(results.next());
    }
  }

  /** A term of the result. IRI() can make a relative IRI out of a record's text. */
  static Node requireAbsolute(Node node) {
    if (node.isURI() && node.getURI().startsWith(NO_BASE)) {
      throw new FunctionException(
          "The query made the relative IRI <%s> but has no BASE"
              .formatted(node.getURI().substring(NO_BASE.length())));
    }
    return node;
  }
}
