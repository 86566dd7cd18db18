package io.github.jellykafka.gateway.server;

import static java.util.Objects.requireNonNull;

import io.github.jellykafka.gateway.model.Refusal;
import io.github.jellykafka.gateway.model.Refusal.Reason;
import io.vertx.core.Deployable;
import io.vertx.core.DeploymentOptions;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.PemKeyCertOptions;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One open port. It hands each request to the service in the role that the request needs. */
final class Listener {
  private static final Logger LOG = LoggerFactory.getLogger(Listener.class);
  private static final int EVENT_LOOPS = Runtime.getRuntime().availableProcessors();
  private static final int PARSERS = 4;
  private static final int IDLE_SECONDS = 120;
  private static final int BACKLOG = 4096;

  /** Left to itself, the kernel takes megabytes for each client before it shows as not reading. */
  private static final int SEND_BUFFER_BYTES = 256 << 10;

  /** An id has a number for each partition, and travels in the URL or a header. */
  private static final int HEADER_BYTES = 32 << 10;

  /** Subscribers have nothing to say over a WebSocket. */
  private static final int SOCKET_MESSAGE_BYTES = 1024;

  final Address address;
  final Vertx vertx = Loops.start(EVENT_LOOPS, PARSERS);
  private final List<Service> services = new CopyOnWriteArrayList<>();
  private final AtomicInteger connections = new AtomicInteger();
  private boolean bound;

  Listener(Address address) {
    this.address = address;
  }

  /** Of the tasks of one connector, the first serves and the others stand by. */
  synchronized void add(Service service) {
    Service present = serving(service.role());
    if (present != null && !present.connector().equals(service.connector())) {
      throw new ConnectException(
          "The %s %s already uses %s; set another gateway.port"
              .formatted(present.role(), present.connector(), address));
    }
    services.add(service);
    if (!bound) {
      Supplier<Deployable> server =
          () ->
              context ->
                  vertx
                      .createHttpServer(options())
                      .connectionHandler(this::admit)
                      .requestHandler(this::route)
                      .exceptionHandler(failure -> LOG.debug("A connection failed", failure))
                      .listen();
      Loops.await(
          vertx.deployVerticle(server, new DeploymentOptions().setInstances(EVENT_LOOPS)),
          "listen on " + address);
      bound = true;
    }
    LOG.info("The {} {} listens on {}", service.role(), service.connector(), address);
  }

  void remove(Service service) {
    services.remove(service);
  }

  private HttpServerOptions options() {
    HttpServerOptions options =
        new HttpServerOptions()
            .setHost(address.host().getHostAddress())
            .setPort(address.port())
            .setAcceptBacklog(BACKLOG)
            .setSendBufferSize(SEND_BUFFER_BYTES)
            .setIdleTimeout(IDLE_SECONDS)
            .setMaxInitialLineLength(HEADER_BYTES)
            .setMaxHeaderSize(HEADER_BYTES)
            .setMaxWebSocketFrameSize(SOCKET_MESSAGE_BYTES)
            .setMaxWebSocketMessageSize(SOCKET_MESSAGE_BYTES)
            // These would compress for each client, with some 300 KB of state each.
            .setPerFrameWebSocketCompressionSupported(false)
            .setPerMessageWebSocketCompressionSupported(false);
    options.getInitialSettings().setMaxHeaderListSize(HEADER_BYTES);
    if (address.certificate() != null) {
      options
          .setSsl(true)
          .setUseAlpn(true)
          .setKeyCertOptions(
              new PemKeyCertOptions().setCertPath(address.certificate()).setKeyPath(address.key()));
    }
    return options;
  }

  private void admit(HttpConnection connection) {
    Runnable stopPings = KeepAlive.start(vertx, connection);
    connection.exceptionHandler(failure -> LOG.debug("A connection failed", failure));
    connection.closeHandler(
        unused -> {
          connections.decrementAndGet();
          stopPings.run();
        });
    if (connections.incrementAndGet() > address.maxConnections()) {
      Replies.drop(connection);
    }
  }

  private void route(HttpServerRequest request) {
    request.response().putHeader("X-Content-Type-Options", "nosniff").putHeader("Vary", "Origin");
    try {
      checkUrl(request);
      boolean grpc =
          Objects.toString(request.getHeader("Content-Type"), "").startsWith("application/grpc");
      boolean preflight = request.method().equals(HttpMethod.OPTIONS);
      String method =
          preflight ? request.getHeader("Access-Control-Request-Method") : request.method().name();
      boolean publishes = grpc ? request.path().endsWith("/PublishRdf") : "POST".equals(method);
      Service.Role role = publishes ? Service.Role.SOURCE : Service.Role.SINK;
      Service service = serving(role);
      if (service == null) {
        throw new Refusal(Reason.UNAVAILABLE, "No " + role + " connector is running on this port");
      }
      service.access().checkOrigin(request);
      if (preflight) {
        Access.answerPreflight(request.response());
      } else if (grpc) {
        service.access().checkToken(request);
        service.grpc().accept(request);
      } else {
        service.web().accept(request);
      }
    } catch (RuntimeException e) {
      Replies.refuse(request, Refusal.of(e));
    }
  }

  /** The decoder's own message quotes the URL, which may hold the token. */
  private static void checkUrl(HttpServerRequest request) {
    try {
      request.params();
      requireNonNull(request.path());
    } catch (RuntimeException e) {
      throw new Refusal(Reason.BAD_REQUEST, "The URL is not well formed");
    }
  }

  private @Nullable Service serving(Service.Role role) {
    return services.stream().filter(service -> service.role() == role).findFirst().orElse(null);
  }
}
