package io.github.jellykafka.connect.sparql.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.connect.sparql.protocol.Endpoint;
import io.github.jellykafka.connect.sparql.protocol.Reply;
import io.github.jellykafka.connect.sparql.protocol.Request;
import io.github.jellykafka.connect.sparql.protocol.StoreException;
import io.github.jellykafka.connect.sparql.protocol.StoreException.Kind;
import io.github.jellykafka.connect.sparql.protocol.StoreIdentity;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * How a Graph Store URL is told the graph. A store ignores a parameter that it does not know, and
 * then a PUT or a DELETE clears every graph. So a parameter is used only once it is proved, by
 * requests that only read: a graph that cannot exist must give nothing, and another query string
 * must give another answer, since an empty store gives nothing too.
 */
enum GraphParameter {
  /** The protocol's own. */
  GRAPH,
  /** That of /statements on RDF4J and GraphDB. */
  CONTEXT;

  private static final String RDF =
      "application/n-triples, application/n-quads;q=0.9, text/turtle;q=0.8";

  /** The statuses that say something of the URL, and not that the store is down or closed. */
  private static final Set<Integer> ANSWERS = Set.of(400, 404, 405, 406, 415, 422, 500, 501);

  private static final Pattern NO_STATEMENT = Pattern.compile("(?i)\\s*(#.*|@?(prefix|base) .*)?");

  /**
   * @param empty whether the status is 404, or is a success with no statement
   */
  private record Answer(int status, boolean empty) {}

  /**
   * The parameter that this URL heeds.
   *
   * @throws StoreException if there is none, or the store does not answer
   */
  static GraphParameter provedAt(URI url, Endpoint endpoint, StoreIdentity store) {
    // RDF4J's comes first wherever the store might be RDF4J, which takes ?graph= and ignores it.
    boolean otherStore = store.isRecognised() && !store.type().speaksRdf4j();
    for (GraphParameter parameter : otherStore ? List.of(GRAPH) : List.of(CONTEXT, GRAPH)) {
      if (parameter.isHeeded(url, endpoint)) {
        return parameter;
      }
    }
    Answer answer = ask(GRAPH.urlOf(url, absentGraph()), endpoint);
    boolean inTrouble = answer.status == 500;
    throw new StoreException(
        inTrouble ? Kind.BUSY : Kind.FATAL,
        ("%s does not show that it keeps graphs apart, so a write could change all of them: a GET of"
                + " a graph that does not exist answers %d%s. Nothing was written. Check that the URL"
                + " is a Graph Store endpoint and that no proxy drops its query string, or set %s in"
                + " place of %s, as Blazegraph needs.")
            .formatted(
                Endpoint.describe(url),
                answer.status,
                answer.empty ? ", as any other does" : answer.status < 300 ? " with content" : "",
                SparqlSinkConfig.UPDATE_URL,
                SparqlSinkConfig.GRAPH_STORE_URL));
  }

  /** Always names the graph: without one, stores mint a new graph or take the whole dataset. */
  URI urlOf(URI url, String graph) {
    boolean named = !graph.equals(Step.DEFAULT_GRAPH);
    return with(
        url,
        switch (this) {
          case GRAPH -> named ? "graph=" + URLEncoder.encode(graph, UTF_8) : "default";
          case CONTEXT ->
              "context=" + (named ? URLEncoder.encode('<' + graph + '>', UTF_8) : "null");
        });
  }

  private boolean isHeeded(URI url, Endpoint endpoint) {
    URI absent = urlOf(url, absentGraph());
    Answer nothing = ask(absent, endpoint);
    if (!nothing.empty) {
      return false;
    }
    // Mistakes come first, which cost a store nothing to answer.
    List<URI> others =
        this == GRAPH
            ? List.of(with(absent, "default"), url, with(url, "default"))
            : List.of(with(url, "context=not-a-term"));
    for (URI other : others) {
      Answer contrast = ask(other, endpoint);
      if (!contrast.equals(nothing)) {
        // A store that was starting, or got its first statement, differs only from its past self.
        if (ask(absent, endpoint).equals(nothing) && ask(other, endpoint).equals(contrast)) {
          return true;
        }
        throw new StoreException(
            Kind.BUSY, Endpoint.describe(url) + " gave two answers to the same GET.");
      }
    }
    return false;
  }

  private static Answer ask(URI url, Endpoint endpoint) {
    return endpoint.exchange(Request.get(url, RDF), ANSWERS::contains, GraphParameter::answerOf);
  }

  private static Answer answerOf(Reply reply) throws IOException {
    int status = reply.status();
    boolean nothing =
        status / 100 == 2 && reply.start().lines().allMatch(NO_STATEMENT.asMatchPredicate());
    return new Answer(status, nothing || status == 404);
  }

  private static String absentGraph() {
    return "urn:jelly-kafka:absent:" + UUID.randomUUID();
  }

  private static URI with(URI url, String parameter) {
    return URI.create(url + (url.getRawQuery() == null ? "?" : "&") + parameter);
  }
}
