package io.github.jellykafka.gateway.web;

import static java.util.Objects.requireNonNull;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;

/** The files of the page at {@code /}. They hold no data, so they need no token. */
final class Page {
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; frame-ancestors 'none'";

  private record Resource(String type, Buffer content) {}

  private final Map<String, Resource> files =
      Map.of(
          "/", load("index.html", "text/html"),
          "/page.js", load("page.js", "text/javascript"),
          "/page.css", load("page.css", "text/css"));

  /** False if the request is not for the page. */
  boolean answer(HttpServerRequest request) {
    Resource file = files.get(request.path());
    if (file != null) {
      request
          .response()
          .putHeader("Content-Type", file.type() + "; charset=utf-8")
          .putHeader("Content-Security-Policy", POLICY)
          .putHeader("Cache-Control", "no-cache")
          .end(file.content());
    }
    return file != null;
  }

  private static Resource load(String name, String type) {
    try (InputStream in = Page.class.getResourceAsStream(name)) {
      return new Resource(type, Buffer.buffer(requireNonNull(in).readAllBytes()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
