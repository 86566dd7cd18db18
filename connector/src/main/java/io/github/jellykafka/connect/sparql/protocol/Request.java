package io.github.jellykafka.connect.sparql.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.Map;
import java.util.function.Supplier;

/**
 * What is asked of a store.
 *
 * @param writes whether it changes the store
 */
public record Request(
    String method,
    URI uri,
    Map<String, String> bodyHeaders,
    BodyPublisher body,
    String accept,
    boolean writes) {
  static final String FORM = "application/x-www-form-urlencoded";

  /** Virtuoso answers 406 unless anything at all is acceptable. */
  private static final String OR_ANYTHING = ", */*;q=0.1";

  private static final String RECEIPT = "application/sparql-results+json, application/json;q=0.9";

  /** A query. A form is the one way of posting it that every store takes. */
  public static Request query(URI uri, String query, String accept) {
    BodyPublisher form = BodyPublishers.ofString("query=" + URLEncoder.encode(query, UTF_8));
    return new Request(
        "POST",
        uri,
        Map.of("Content-Type", FORM + "; charset=utf-8"),
        form,
        accept + OR_ANYTHING,
        false);
  }

  /**
   * A write of UTF-8 text, which is not empty. The charset is stated, or Blazegraph takes it for
   * Latin-1.
   */
  public static Request write(
      String method, URI uri, String mediaType, byte[] body, boolean gzipped) {
    return write(
        method, uri, mediaType, () -> new ByteArrayInputStream(body), body.length, gzipped);
  }

  /** The same, with a body of a known length that is read anew each time that it is sent. */
  public static Request write(
      String method,
      URI uri,
      String mediaType,
      Supplier<InputStream> body,
      long length,
      boolean gzipped) {
    String type = mediaType + "; charset=utf-8";
    Map<String, String> headers =
        gzipped
            ? Map.of("Content-Type", type, "Content-Encoding", "gzip")
            : Map.of("Content-Type", type);
    BodyPublisher bytes = BodyPublishers.fromPublisher(BodyPublishers.ofInputStream(body), length);
    return new Request(method, uri, headers, bytes, RECEIPT + OR_ANYTHING, true);
  }

  public static Request delete(URI uri) {
    return new Request(
        "DELETE", uri, Map.of(), BodyPublishers.noBody(), RECEIPT + OR_ANYTHING, true);
  }

  public static Request get(URI uri, String accept) {
    return new Request("GET", uri, Map.of(), BodyPublishers.noBody(), accept + OR_ANYTHING, false);
  }

  static Request options(URI uri) {
    return new Request("OPTIONS", uri, Map.of(), BodyPublishers.noBody(), "*/*", false);
  }

  /** The request that a redirect with this status asks for. */
  Request redirected(int status, URI target) {
    return status == 303
        ? new Request("GET", target, Map.of(), BodyPublishers.noBody(), accept, writes)
        : new Request(method, target, bodyHeaders, body, accept, writes);
  }
}
