package io.github.jellykafka.it.sparql;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.github.jellykafka.cli.embedded.Loopback;
import io.github.jellykafka.cli.embedded.Store;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A relay in front of Fuseki that holds back a reply once the store has taken so many statements. A
 * test thereby strikes at a chosen point of a load, between a write and its acknowledgement.
 */
final class Brake implements AutoCloseable {
  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final HttpServer server = HttpServer.create(new InetSocketAddress(Loopback.HOST, 0), 0);
  private final URI target;
  private final AtomicInteger failures = new AtomicInteger();
  private long statements;
  private long limit;
  private boolean holding;

  Brake(Store fuseki) throws IOException {
    target = URI.create(fuseki.graphStoreUrl());
    server.createContext("/", this::relay);
    server.start();
  }

  String url() {
    return "http://" + Loopback.HOST + ":" + server.getAddress().getPort() + target.getPath();
  }

  /**
   * Lets any held reply go, and holds the first one after this many statements, repeats included.
   */
  synchronized void holdAfter(long count) {
    limit = count;
    holding = false;
    notifyAll();
  }

  synchronized boolean isHolding() {
    return holding;
  }

  /** How many requests found the store down. */
  int failures() {
    return failures.get();
  }

  private void relay(HttpExchange exchange) throws IOException {
    try (exchange) {
      String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      HttpRequest request =
          HttpRequest.newBuilder(target.resolve(exchange.getRequestURI()))
              .method(exchange.getRequestMethod(), HttpRequest.BodyPublishers.ofString(body))
              .header("Content-Type", "text/turtle")
              .build();
      int status;
      try {
        status = client.send(request, HttpResponse.BodyHandlers.discarding()).statusCode();
      } catch (IOException down) {
        failures.incrementAndGet();
        return;
      }
      hold(body.lines().count());
      exchange.sendResponseHeaders(status, -1);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized void hold(long written) throws InterruptedException {
    statements += written;
    holding = statements > limit;
    while (holding) {
      wait();
    }
  }

  @Override
  public void close() {
    holdAfter(Long.MAX_VALUE);
    server.stop(0);
  }
}
