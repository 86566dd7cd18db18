package io.github.jellykafka.gateway.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.gateway.model.Refusal;
import io.github.jellykafka.gateway.model.Refusal.Reason;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.net.HostAndPort;
import java.security.MessageDigest;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Decides whom a connector serves. */
public final class Access {
  private static final String BEARER = "Bearer ";
  private static final Pattern LOCAL_NAME =
      Pattern.compile("(?i)(.+\\.)?localhost|[0-9.]+|\\[[0-9a-f:.]+]");

  private final byte @Nullable [] token;
  private final Set<String> origins;
  private final boolean anyName;

  Access(@Nullable String token, List<String> origins, boolean isPublic) {
    this.token = token == null ? null : token.getBytes(UTF_8);
    this.origins =
        origins.stream().map(origin -> origin.toLowerCase(Locale.ROOT)).collect(Collectors.toSet());
    this.anyName = isPublic || token != null;
  }

  public boolean needsToken() {
    return token != null;
  }

  /** Throws a {@link Refusal} unless the request has the token, if there is one. */
  public void checkToken(HttpServerRequest request) {
    if (token == null) {
      return;
    }
    String header = request.getHeader("Authorization");
    String given =
        header != null && header.regionMatches(true, 0, BEARER, 0, BEARER.length())
            ? header.substring(BEARER.length()).strip()
            : request.getParam("access_token", "");
    if (!MessageDigest.isEqual(given.getBytes(UTF_8), token)) {
      request.response().putHeader("WWW-Authenticate", "Bearer");
      throw new Refusal(
          Reason.UNAUTHORIZED,
          "Send the token as Authorization: Bearer TOKEN, or as the parameter access_token");
    }
  }

  /**
   * Keeps out Web pages that a user merely visits: a browser lets them reach loopback, by a
   * WebSocket, a form, or a name of their own that resolves there. Gives the others CORS headers.
   */
  void checkOrigin(HttpServerRequest request) {
    HostAndPort authority = request.authority();
    if (!anyName && authority != null && !LOCAL_NAME.matcher(authority.host()).matches()) {
      throw new Refusal(
          Reason.FORBIDDEN,
          "Use localhost or an IP address as the host. Behind a proxy, set gateway.token or gateway.public");
    }
    String origin = request.getHeader("Origin");
    if (origin == null || isOwn(origin, authority)) {
      return;
    }
    if (!origins.contains("*") && !origins.contains(origin)) {
      throw new Refusal(Reason.FORBIDDEN, "This page's origin is not in gateway.cors.origins");
    }
    request
        .response()
        .putHeader("Access-Control-Allow-Origin", origins.contains("*") ? "*" : origin)
        .putHeader("Access-Control-Expose-Headers", "ETag, Last-Event-ID, Retry-After");
  }

  static void answerPreflight(HttpServerResponse response) {
    response
        .setStatusCode(204)
        .putHeader("Access-Control-Allow-Methods", "GET, POST")
        .putHeader(
            "Access-Control-Allow-Headers",
            "Accept, Authorization, Cache-Control, Content-Encoding, Content-Type, If-None-Match, Last-Event-ID")
        .putHeader("Access-Control-Max-Age", "600")
        .end();
  }

  private static boolean isOwn(String origin, @Nullable HostAndPort authority) {
    return authority != null
        && origin.endsWith(
            "://" + authority.host() + (authority.port() < 0 ? "" : ":" + authority.port()));
  }
}
