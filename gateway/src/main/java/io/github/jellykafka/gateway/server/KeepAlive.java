package io.github.jellykafka.gateway.server;

import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpVersion;

/** Pings an HTTP/2 connection, which carries gRPC, and drops it if the peer does not answer. */
final class KeepAlive {
  private static final long INTERVAL_MILLIS = 30_000;
  private static final int PING_BYTES = 8;

  private final HttpConnection connection;
  private boolean answered = true;

  private KeepAlive(HttpConnection connection) {
    this.connection = connection;
  }

  /** Returns what stops it. */
  static Runnable start(Vertx vertx, HttpConnection connection) {
    if (connection.protocolVersion() != HttpVersion.HTTP_2) {
      return () -> {};
    }
    KeepAlive keepAlive = new KeepAlive(connection);
    long timer = vertx.setPeriodic(INTERVAL_MILLIS, id -> keepAlive.ping());
    return () -> vertx.cancelTimer(timer);
  }

  private void ping() {
    if (!answered) {
      Replies.drop(connection);
      return;
    }
    answered = false;
    connection.ping(Buffer.buffer(new byte[PING_BYTES])).onSuccess(pong -> answered = true);
  }
}
