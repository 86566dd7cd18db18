package io.github.jellykafka.gateway.server;

import io.vertx.core.http.HttpServerRequest;
import java.util.Locale;
import java.util.function.Consumer;

/**
 * What one task does with the requests to a port.
 *
 * @param connector its connector's name
 * @param web is handed HTTP requests, checks their token, and may throw a {@link Refusal}
 * @param grpc is handed gRPC calls that have the token
 */
public record Service(
    Role role,
    String connector,
    Access access,
    Consumer<HttpServerRequest> web,
    Consumer<HttpServerRequest> grpc) {

  /** A port has at most one connector in each role. */
  public enum Role {
    SINK,
    SOURCE;

    @Override
    public String toString() {
      return "gateway " + name().toLowerCase(Locale.ROOT);
    }
  }
}
