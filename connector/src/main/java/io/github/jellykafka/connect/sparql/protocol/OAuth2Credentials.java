package io.github.jellykafka.connect.sparql.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.jellykafka.connect.sparql.protocol.StoreException.Kind;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The OAuth2 client credentials grant. A token is kept until it is nearly spent or refused. */
final class OAuth2Credentials implements Credentials {
  private final HttpClient client;
  private final HttpRequest grant;
  private final Duration timeout;
  private @Nullable String token;
  private long fetchedAt;
  private Duration usableFor = Duration.ZERO;

  OAuth2Credentials(HttpClient client, EndpointConfig config) {
    this.client = client;
    this.timeout = config.timeout();
    String scope = config.getString(EndpointConfig.OAUTH2_SCOPE);
    String id = URLEncoder.encode(config.getString(EndpointConfig.OAUTH2_CLIENT_ID), UTF_8);
    String secret = URLEncoder.encode(config.secret(EndpointConfig.OAUTH2_CLIENT_SECRET), UTF_8);
    String form =
        "grant_type=client_credentials"
            + (scope == null ? "" : "&scope=" + URLEncoder.encode(scope, UTF_8));
    this.grant =
        HttpRequest.newBuilder(URI.create(config.getString(EndpointConfig.OAUTH2_TOKEN_URL)))
            .timeout(timeout)
            .header("Authorization", Credentials.basic(id, secret))
            .header("Content-Type", Request.FORM)
            .header("Accept", "application/json")
            .POST(BodyPublishers.ofString(form))
            .build();
  }

  @Override
  public String authorization(String method, URI uri) {
    if (token == null || Duration.ofNanos(System.nanoTime() - fetchedAt).compareTo(usableFor) > 0) {
      token = fetch();
    }
    return "Bearer " + token;
  }

  @Override
  public boolean renew(HttpHeaders challenge) {
    token = null;
    return true;
  }

  private String fetch() {
    String place = "The token endpoint " + Endpoint.describe(grant.uri());
    fetchedAt = System.nanoTime();
    try (Reply reply = Reply.to(grant, client, timeout)) {
      String body = reply.start();
      if (reply.status() != 200) {
        throw notAboutData(Failures.of(place, reply.status(), reply.headers(), body));
      }
      return read(body, place);
    } catch (IOException e) {
      throw notAboutData(Failures.of(place, e));
    }
  }

  private String read(String body, String place) {
    String fresh;
    try {
      JsonObject json = JsonParser.parseString(body).getAsJsonObject();
      long seconds = json.has("expires_in") ? json.get("expires_in").getAsLong() : 3600;
      usableFor = Duration.ofSeconds(seconds).multipliedBy(4).dividedBy(5);
      fresh = json.has("access_token") ? json.get("access_token").getAsString() : "";
    } catch (RuntimeException e) {
      // Neither the reply nor the parser's message is quoted: either may hold a token.
      fresh = "";
    }
    if (!EndpointConfig.isToken(fresh)) {
      throw new StoreException(Kind.FATAL, place + " did not answer with an access_token in JSON");
    }
    return fresh;
  }

  /** No failure of the token endpoint may be taken for the store's verdict on a record. */
  private static StoreException notAboutData(StoreException e) {
    Kind kind = e.isTransient() ? Kind.BUSY : Kind.FATAL;
    return new StoreException(kind, String.valueOf(e.getMessage()), 0, e.retryAfter());
  }
}
