package io.github.jellykafka.connect.sparql;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsServer;
import io.github.jellykafka.connect.sparql.protocol.StoreIdentity;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** An HTTP server on loopback that answers as its test says, and remembers what it was asked. */
final class MockServer implements AutoCloseable {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  static {
    // Otherwise every reply with a body waits 40 ms for a delayed acknowledgement.
    System.setProperty("sun.net.httpserver.nodelay", "true");
  }

  record Call(String method, URI uri, Headers headers, String body) {
    String header(String name) {
      return headers.getFirst(name);
    }

    String query() {
      return URLDecoder.decode(body.substring("query=".length()), UTF_8);
    }

    Call withQuery(String query) {
      return new Call(method, uri, headers, "query=" + URLEncoder.encode(query, UTF_8));
    }
  }

  record Answer(int status, String body, Map<String, String> headers) {
    static final Answer OK = of(204, "");

    /** Closes the connection without a word. */
    static final Answer HANG_UP = of(0, "");

    static Answer of(int status, String body) {
      return new Answer(status, body, Map.of());
    }

    Answer with(String name, String value) {
      Map<String, String> more = new HashMap<>(headers);
      more.put(name, value);
      return new Answer(status, body, more);
    }

    Answer withBody(String other) {
      return new Answer(status, other, headers);
    }
  }

  /** Every request but those that ask which store this is. */
  final List<Call> calls = new CopyOnWriteArrayList<>();

  /** The answer to those. This one names no store. */
  volatile Answer complaint = Answer.of(405, "");

  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();

  MockServer(Function<Call, Answer> script) throws IOException {
    this(HttpServer.create(), script);
  }

  MockServer(HttpServer server, Function<Call, Answer> script) throws IOException {
    this.server = server;
    server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setExecutor(threads);
    server.createContext("/", exchange -> handle(exchange, script));
    server.start();
  }

  String url() {
    return (server instanceof HttpsServer ? "https" : "http")
        + "://127.0.0.1:"
        + server.getAddress().getPort()
        + "/ds";
  }

  /** What Fuseki answers, without the headers that give it away. */
  static Answer forward(Call call, Fuseki fuseki) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(fuseki.url()).resolve(call.uri))
            .method(call.method, HttpRequest.BodyPublishers.ofString(call.body))
            .header("Accept", call.header("Accept"));
    if (call.header("Content-Type") != null) {
      request.header("Content-Type", call.header("Content-Type"));
    }
    HttpResponse<String> reply =
        CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
    return Answer.of(reply.statusCode(), reply.body())
        .with("Content-Type", reply.headers().firstValue("Content-Type").orElse("text/plain"));
  }

  private void handle(HttpExchange exchange, Function<Call, Answer> script) throws IOException {
    try (exchange) {
      String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      Call call =
          new Call(
              exchange.getRequestMethod(),
              exchange.getRequestURI(),
              exchange.getRequestHeaders(),
              body);
      Answer answer = complaint;
      if (!call.method.equals("OPTIONS")
          && !body.replace('+', ' ').endsWith(StoreIdentity.NONSENSE)) {
        calls.add(call);
        answer = script.apply(call);
      }
      if (answer.status != 0) {
        byte[] bytes = answer.body.getBytes(UTF_8);
        answer.headers.forEach(exchange.getResponseHeaders()::add);
        // A test may promise more bytes than it sends, and then the connection stalls.
        long missing = Long.parseLong(answer.headers.getOrDefault("X-Missing-Bytes", "0"));
        exchange.sendResponseHeaders(
            answer.status, bytes.length == 0 ? -1 : bytes.length + missing);
        exchange.getResponseBody().write(bytes);
        exchange.getResponseBody().flush();
        if (missing > 0) {
          new CountDownLatch(1).await();
        }
      }
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
    server.stop(0);
  }
}
