package io.github.jellykafka.benchmarks.gateway;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.jellykafka.cli.embedded.Loopback;
import io.github.jellykafka.gateway.server.Loops;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.http.WebSocketClient;
import io.vertx.core.http.WebSocketClientOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Many clients of one server, each with a connection of its own and its own decompressor. */
final class Audience implements AutoCloseable {
  private static final int CONNECTING_AT_ONCE = 100;

  /** Starts one client, and completes when it would get the next item. */
  interface Way extends Function<Audience, Future<?>> {}

  private final Vertx vertx = Loops.start(1, 1);
  private final Context loop = vertx.getOrCreateContext();
  private final Server server;
  private final Tally tally;
  private final HttpClient streams;
  private final HttpClient polls;
  private final List<Gunzip> decompressors = new ArrayList<>();
  private final byte[] scratch = new byte[1 << 16];
  private final WebSocketClient sockets;
  private final Random phases = new Random(1);
  private volatile boolean closed;

  Audience(Server server, Tally tally, int clients) {
    this.server = server;
    this.tally = tally;
    // Without lingering, closed connections leave their ports free for the next run.
    HttpClientOptions options =
        new HttpClientOptions().setSoLinger(0).setMaxChunkSize(scratch.length);
    PoolOptions pool = new PoolOptions().setHttp1MaxSize(clients);
    streams = vertx.createHttpClient(options, pool);
    polls =
        vertx.createHttpClient(
            new HttpClientOptions(options).setDecompressionSupported(true), pool);
    vertx.exceptionHandler(tally::fail);
    sockets =
        vertx.createWebSocketClient(
            new WebSocketClientOptions()
                .setMaxConnections(clients)
                .setMaxFrameSize(1 << 20)
                .setMaxMessageSize(1 << 20));
  }

  void connect(int clients, Way way) {
    for (int first = 0; first < clients; first += CONNECTING_AT_ONCE) {
      int count = Math.min(CONNECTING_AT_ONCE, clients - first);
      Promise<Object> connected = Promise.promise();
      loop.runOnContext(
          unused ->
              Future.all(IntStream.range(0, count).mapToObj(each -> way.apply(this)).toList())
                  .onComplete(connected));
      Loops.await(connected.future(), "connect client " + first);
    }
  }

  Future<?> events(boolean gzip) {
    RequestOptions request = request("").putHeader("Accept", "text/event-stream");
    if (!gzip) {
      return get(streams, request, client(false));
    }
    Gunzip gunzip = new Gunzip(scratch, tally.client(false));
    decompressors.add(gunzip);
    return get(streams, request.putHeader("Accept-Encoding", "gzip"), gunzip);
  }

  Future<?> webSocket() {
    Consumer<Buffer> client = client(false);
    return sockets
        .connect(server.port(), Loopback.HOST, server.path())
        .onSuccess(socket -> socket.handler(client::accept));
  }

  Future<?> longPoll() {
    return longPoll("?wait=0", client(false));
  }

  /** Asks for enough of the latest items to miss none. Clients poll out of step. */
  Future<?> poll(Duration interval, int items) {
    Consumer<Buffer> client = client(true);
    RequestOptions request = request("/latest?items=" + items);
    long millis = interval.toMillis();
    vertx.setPeriodic(
        1 + phases.nextLong(millis),
        millis,
        id ->
            get(polls, request, client)
                .onSuccess(
                    response -> request.putHeader("If-None-Match", response.getHeader("ETag"))));
    return Future.succeededFuture();
  }

  @Override
  public void close() {
    closed = true;
    Loops.stop(vertx);
    decompressors.forEach(Gunzip::end);
  }

  private Consumer<Buffer> client(boolean repeats) {
    Consumer<String> text = tally.client(repeats);
    return bytes -> text.accept(bytes.toString(ISO_8859_1));
  }

  private Future<?> longPoll(String query, Consumer<Buffer> client) {
    return get(polls, request(query), client)
        .onSuccess(
            response ->
                response
                    .end()
                    .onSuccess(
                        unused ->
                            longPoll(
                                "?wait=30&from=" + response.getHeader("Last-Event-ID"), client)));
  }

  private RequestOptions request(String suffix) {
    return new RequestOptions()
        .setHost(Loopback.HOST)
        .setPort(server.port())
        .setURI(server.path() + suffix);
  }

  private Future<HttpClientResponse> get(
      HttpClient http, RequestOptions options, Consumer<Buffer> client) {
    if (closed) {
      return Future.failedFuture("The run is over");
    }
    return http.request(options)
        .compose(
            request ->
                request
                    .send()
                    .map(
                        response -> response.handler(client::accept).exceptionHandler(tally::fail)))
        .expecting(response -> response.statusCode() < 400)
        .onFailure(tally::fail);
  }
}
