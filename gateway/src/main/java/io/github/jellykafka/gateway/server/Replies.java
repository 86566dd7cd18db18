package io.github.jellykafka.gateway.server;

import static java.util.Objects.requireNonNull;

import com.google.gson.JsonElement;
import io.github.jellykafka.gateway.model.Mark;
import io.github.jellykafka.gateway.model.Position;
import io.github.jellykafka.gateway.model.Refusal;
import io.github.jellykafka.gateway.model.Refusal.Reason;
import io.netty.channel.ChannelHandlerContext;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.http.HttpVersion;
import io.vertx.core.net.impl.ConnectionBase;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Replies that any part of the server may give. */
public final class Replies {
  public static final String EVENT_STREAM = "text/event-stream";

  /** Time for a client that is still sending to read the reply. */
  private static final long LINGER_MILLIS = 5000;

  private static final long HTTP2_CANCEL = 8;

  private Replies() {}

  public static boolean wantsEvents(HttpServerRequest request) {
    return String.join(",", request.headers().getAll("Accept"))
        .toLowerCase(Locale.ROOT)
        .contains(EVENT_STREAM);
  }

  /**
   * Where a subscriber asks to start. A browser that reconnects keeps its URL and adds the header.
   */
  public static @Nullable String from(HttpServerRequest request) {
    String last = request.getHeader("Last-Event-ID");
    return last == null || last.isEmpty() ? request.getParam("from") : last;
  }

  public static void json(HttpServerResponse response, JsonElement json) {
    response
        .putHeader("Content-Type", "application/json")
        .putHeader("Cache-Control", "no-store")
        .end(json + "\n");
  }

  /** Answers with the refusal's status, and its cause as text. */
  public static void refuse(HttpServerRequest request, Refusal refusal) {
    HttpServerResponse response = request.response();
    if (response.closed() || response.headWritten()) {
      return;
    }
    response.headers().remove("ETag");
    response.putHeader("Cache-Control", "no-store");
    if (refusal.reason() == Reason.UNAVAILABLE) {
      response.putHeader("Retry-After", "1");
      if (request.method().equals(HttpMethod.GET) && wantsEvents(request)) {
        // A browser never tries again after an error status.
        response
            .putHeader("Content-Type", EVENT_STREAM)
            .end(
                idLine(request) + "event: error\ndata: " + Mark.end(refusal, null).json() + "\n\n");
        return;
      }
    }
    response
        .setStatusCode(refusal.reason().status())
        .putHeader("Content-Type", "text/plain; charset=utf-8")
        .end(refusal.getMessage() + "\n");
    if (request.method().equals(HttpMethod.POST) && !request.isEnded()) {
      request.handler(discarded -> {});
      requireNonNull(Vertx.currentContext())
          .owner()
          .setTimer(
              LINGER_MILLIS,
              id -> {
                if (!request.isEnded()) {
                  abort(request);
                }
              });
    }
  }

  /** An event with no id at the start of a reply makes a client forget the one that it had. */
  private static String idLine(HttpServerRequest request) {
    String from = from(request);
    return from != null && Position.looksLikeId(from) ? "id: " + from + "\n" : "";
  }

  /** Ends a reply so that the client sees that it is not complete. It waits for no queued data. */
  public static void abort(HttpServerRequest request) {
    if (request.version() == HttpVersion.HTTP_2) {
      request.response().reset(HTTP2_CANCEL);
    } else {
      drop(request.connection());
    }
  }

  /** A connection's own close waits until the peer has read everything, which it may never do. */
  public static void drop(HttpConnection connection) {
    ChannelHandlerContext first = ((ConnectionBase) connection).channel().pipeline().firstContext();
    if (first != null) {
      var unused = first.close();
    }
  }
}
