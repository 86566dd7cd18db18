package io.github.jellykafka.gateway.web;

import io.github.jellykafka.codec.internal.terms.BlankNodes;
import io.github.jellykafka.gateway.format.Encoding;
import io.github.jellykafka.gateway.format.Rendering;
import io.github.jellykafka.gateway.model.Window;
import io.github.jellykafka.gateway.server.Access;
import io.github.jellykafka.gateway.stream.Feed;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.time.Duration;
import java.util.stream.Collectors;

/** Plain polling: a stream's newest items, as a document that caches may keep. */
record Latest(String cacheControl) {
  static Latest of(Duration maxAge, Access access) {
    return new Latest(
        (access.needsToken() ? "private" : "public") + ", max-age=" + maxAge.toSeconds());
  }

  void answer(HttpServerRequest request, Feed feed, Encoding encoding, int count) {
    Window window = feed.latest(count);
    Rendering body = encoding.render(window);
    if (body.failure() != null) {
      throw body.failure();
    }
    // Weak, as servers with the same items may differ in their ids and compression.
    String tag =
        "\"%s-%s%s\""
            .formatted(
                window.shared(Latest.class, String.class, () -> digest(window), String::length),
                encoding.format().syntax().id(),
                encoding.format().isShared() ? "" : "-rows");
    HttpServerResponse response = request.response();
    response
        .putHeader("ETag", "W/" + tag)
        .putHeader("Cache-Control", cacheControl)
        .putHeader("Vary", Negotiation.VARY);
    String known = String.join(",", request.headers().getAll("If-None-Match"));
    if (known.contains(tag) || known.equals("*")) {
      response.setStatusCode(304).end();
    } else if (window.items().isEmpty()) {
      response.setStatusCode(204).end();
    } else {
      new WholeReply(request).send(feed, encoding, body);
    }
  }

  private static String digest(Window window) {
    return BlankNodes.scopeOf(
        window.items().stream()
            .map(item -> item.partition() + ":" + item.offset())
            .collect(Collectors.joining(",", window.end().log(), "")));
  }
}
