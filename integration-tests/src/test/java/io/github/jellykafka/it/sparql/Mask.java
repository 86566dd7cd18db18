package io.github.jellykafka.it.sparql;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.github.jellykafka.cli.embedded.Loopback;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;

/** A proxy that gives a store other paths, and passes on only the headers that HTTP needs. */
final class Mask {
  /** What else the proxy leaves out. */
  enum Hides {
    NOTHING_MORE,
    ERROR_TEXTS,
    QUERY_STRINGS
  }

  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final HttpServer server = HttpServer.create(new InetSocketAddress(Loopback.HOST, 0), 0);
  private final Hides hides;

  private Mask(Hides hides) throws IOException {
    this.hides = hides;
  }

  /** The store as it looks through a new proxy. Closing it stops only the proxy. */
  static RealStore over(RealStore store, Hides hides) throws IOException {
    Mask mask = new Mask(hides);
    mask.server.start();
    return new RealStore(
        mask.route("/a", store.queryUrl()),
        mask.route("/b", store.updateUrl()),
        store.graphStoreUrl() == null ? null : mask.route("/c", store.graphStoreUrl()),
        store.login(),
        () -> mask.server.stop(0));
  }

  private String route(String path, String target) {
    server.createContext(path, exchange -> relay(exchange, target));
    return "http://" + Loopback.HOST + ":" + server.getAddress().getPort() + path;
  }

  private void relay(HttpExchange exchange, String target) throws IOException {
    try (exchange) {
      String query = exchange.getRequestURI().getRawQuery();
      boolean bare = query == null || hides == Hides.QUERY_STRINGS;
      HttpRequest.Builder request =
          HttpRequest.newBuilder(URI.create(bare ? target : target + "?" + query))
              .method(
                  exchange.getRequestMethod(),
                  HttpRequest.BodyPublishers.ofByteArray(exchange.getRequestBody().readAllBytes()));
      for (String name : List.of("Accept", "Content-Type", "Authorization")) {
        exchange
            .getRequestHeaders()
            .getOrDefault(name, List.of())
            .forEach(value -> request.header(name, value));
      }
      HttpResponse<byte[]> reply =
          CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray()).join();
      for (String name : List.of("Content-Type", "WWW-Authenticate")) {
        reply.headers().allValues(name).forEach(it -> exchange.getResponseHeaders().add(name, it));
      }
      boolean silent =
          reply.body().length == 0 || (hides == Hides.ERROR_TEXTS && reply.statusCode() >= 400);
      exchange.sendResponseHeaders(reply.statusCode(), silent ? -1 : reply.body().length);
      if (!silent) {
        exchange.getResponseBody().write(reply.body());
      }
    }
  }
}
