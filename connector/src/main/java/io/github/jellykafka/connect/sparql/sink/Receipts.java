package io.github.jellykafka.connect.sparql.sink;

import io.github.jellykafka.connect.sparql.protocol.Endpoint;
import io.github.jellykafka.connect.sparql.protocol.Reply;
import io.github.jellykafka.connect.sparql.protocol.Request;
import io.github.jellykafka.connect.sparql.protocol.StoreException;
import io.github.jellykafka.connect.sparql.protocol.StoreException.Kind;
import io.github.jellykafka.connect.sparql.protocol.StoreIdentity;
import io.github.jellykafka.connect.sparql.protocol.StoreType;
import io.github.jellykafka.rdf.Compression;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Sends writes, and looks behind a 2xx status before it believes that one was made. */
final class Receipts {
  private static final Pattern WEB_PAGE =
      Pattern.compile(
          "(?is)\\A[\\s\\uFEFF]*+(?:<\\?xml[^>]*+>\\s*+)?+<(!doctype html|html|head|body)");

  /** Blazegraph's only receipt for an update is a page, with this in it once it has committed. */
  private static final String BLAZEGRAPH_COMMIT = "COMMIT: totalElapsed=";

  private static final Pattern JSON = Pattern.compile("\\s*+[\\[{]");

  /** Neptune's error object, after a status already sent. No string can hold a member's name. */
  private static final Pattern ERROR_MEMBER = Pattern.compile("\"detailedMessage\"\\s*:");

  /** Blazegraph's stack trace, after a status already sent. */
  private static final Pattern STACK_TRACE = Pattern.compile("java\\.[a-z.]+\\w*Exception");

  private final Endpoint endpoint;
  private final StoreIdentity store;
  private final SinkMetrics metrics;
  private final boolean gzip;
  private final UnaryOperator<String> blankNodes;

  Receipts(Endpoint endpoint, StoreIdentity store, SinkMetrics metrics, SparqlSinkConfig config) {
    this.gzip = config.getBoolean(SparqlSinkConfig.GZIP);
    this.blankNodes = config.blankNodeSpelling();
    this.endpoint = endpoint;
    this.store = store;
    this.metrics = metrics;
  }

  void write(String method, URI url, String mediaType, Body body) {
    send(
        gzip
            ? Request.write(method, url, mediaType, compressed(body), true)
            : Request.write(
                method, url, mediaType, () -> body.open(blankNodes), body.length(), false));
  }

  void delete(URI url) {
    send(Request.delete(url));
  }

  private byte[] compressed(Body body) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = Compression.GZIP.compress(bytes)) {
      body.open(blankNodes).transferTo(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private void send(Request request) {
    metrics.requests.increment();
    metrics.bytes.add(request.body().contentLength());
    endpoint.exchange(request, reply -> check(request.uri(), reply));
  }

  private String check(URI url, Reply reply) throws IOException {
    String body = reply.ends();
    String answered = Endpoint.describe(url) + " answered " + reply.status();
    // QLever's receipt, in JSON, quotes the update, and Virtuoso's the names of graphs.
    boolean failed =
        JSON.matcher(body).lookingAt()
            ? ERROR_MEMBER.matcher(body).find()
            : store.type() != StoreType.VIRTUOSO && STACK_TRACE.matcher(body).find();
    if (failed) {
      throw new StoreException(
          Kind.SUSPECT, answered + " and then an error: " + Reply.excerpt(body));
    }
    // Virtuoso labels its empty receipts text/html.
    boolean page =
        (reply.mediaType().contains("html") && !body.isBlank()) || WEB_PAGE.matcher(body).find();
    if (page && !body.contains(BLAZEGRAPH_COMMIT)) {
      throw new StoreException(
          Kind.FATAL,
          answered
              + " with a web page, which is no proof of a write. Check that the URL is the store's"
              + " endpoint and not its console or a login page. The page says: "
              + Reply.excerpt(body));
    }
    return body;
  }
}
