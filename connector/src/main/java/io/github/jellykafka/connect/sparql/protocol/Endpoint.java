package io.github.jellykafka.connect.sparql.protocol;

import io.github.jellykafka.connect.PluginVersion;
import io.github.jellykafka.connect.sparql.protocol.StoreException.Kind;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.IntPredicate;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** A store over HTTP: authenticates, follows redirects, and turns failures into exceptions. */
public final class Endpoint implements AutoCloseable {
  private static final int MAX_REDIRECTS = 5;

  /** One challenge to learn a nonce, and one more in case that nonce has just gone stale. */
  private static final int MAX_CHALLENGES = 2;

  private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);

  /** Takes what it needs from a reply. */
  public interface Reader<T> {
    T read(Reply reply) throws IOException;
  }

  private final EndpointConfig config;
  private final HttpClient client;
  private final Credentials credentials;
  private final Map<String, String> headers;
  private final Set<String> placesThatWork = new HashSet<>();
  private @Nullable HttpClient anonymousClient;
  private volatile @Nullable Reply current;
  private volatile boolean closed;

  public Endpoint(EndpointConfig config) {
    this.config = config;
    this.client = client(TlsSettings.context(config, true));
    this.credentials = config.credentials(client);
    this.headers = config.headers();
  }

  /** A URL as messages show it: without its query, where some services put a key. */
  public static String describe(URI uri) {
    return uri.getScheme() + "://" + uri.getRawAuthority() + uri.getRawPath();
  }

  /**
   * Sends a request once.
   *
   * @throws StoreException unless the store answers with success
   */
  public <T> T exchange(Request request, Reader<T> reader) {
    return exchange(request, status -> false, reader);
  }

  /** The same, where the reader also gets the refusals that the caller expects. */
  public <T> T exchange(Request first, IntPredicate expected, Reader<T> reader) {
    Request request = first;
    boolean trusted = true;
    for (int redirects = 0, challenges = 0; ; ) {
      String place = describe(request.uri());
      try (Reply reply = send(request, trusted)) {
        int status = reply.status();
        if (status / 100 == 2) {
          if (!request.method().equals("OPTIONS")) {
            placesThatWork.add(describe(first.uri()));
          }
          return read(reply, reader);
        }
        if (REDIRECTS.contains(status)) {
          request = follow(request, reply, ++redirects);
          // Once a redirect has left the host, another host chooses where the request goes next.
          trusted &= sameOrigin(first.uri(), request.uri());
        } else if (!(status == 401
            && trusted
            && challenges++ < MAX_CHALLENGES
            && credentials.renew(reply.headers()))) {
          if (expected.test(status)) {
            return read(reply, reader);
          }
          throw refusal(
              trusted ? place : place + " (a redirect, sent no credentials)",
              reply,
              placesThatWork.contains(describe(first.uri())));
        }
      } catch (IOException e) {
        throw Failures.of(place, e);
      }
    }
  }

  private static <T> T read(Reply reply, Reader<T> reader) throws IOException {
    T result;
    try {
      result = reader.read(reply);
    } catch (IOException | RuntimeException e) {
      reply.checkIntact();
      throw e;
    }
    reply.checkIntact();
    return result;
  }

  private static StoreException refusal(String place, Reply reply, boolean hasAnswered)
      throws IOException {
    StoreException failure = Failures.of(place, reply.status(), reply.headers(), reply.ends());
    // A URL that has worked is not mistyped: servers answer 404 while they deploy the store.
    return reply.status() == 404 && hasAnswered
        ? new StoreException(Kind.BUSY, place + " answered 404", 404, failure.retryAfter())
        : failure;
  }

  private Reply send(Request request, boolean trusted) throws IOException {
    HttpRequest.Builder builder =
        HttpRequest.newBuilder(request.uri())
            .method(request.method(), request.body())
            .timeout(config.timeout())
            .header("User-Agent", "jelly-kafka/" + PluginVersion.get())
            .header("Accept", request.accept());
    request.bodyHeaders().forEach(builder::header);
    if (trusted) {
      headers.forEach(builder::setHeader);
      String authorization = credentials.authorization(request.method(), request.uri());
      if (authorization != null) {
        builder.setHeader("Authorization", authorization);
      }
    }
    Reply reply = Reply.to(builder.build(), trusted ? client : anonymous(), config.timeout());
    current = reply;
    if (closed) {
      reply.close();
      throw new CancellationException();
    }
    return reply;
  }

  private static Request follow(Request request, Reply reply, int count) {
    URI from = request.uri();
    URI to;
    try {
      to = from.resolve(reply.headers().firstValue("Location").orElse("none:none"));
    } catch (IllegalArgumentException e) {
      throw notFollowed(from, reply, "its Location is not a URL");
    }
    if (!EndpointConfig.isHttp(to)) {
      throw notFollowed(from, reply, "its Location is not a plain HTTP URL");
    }
    if (count > MAX_REDIRECTS) {
      throw notFollowed(from, reply, "it is one of more than " + MAX_REDIRECTS);
    }
    if (isSecure(from) && !isSecure(to)) {
      throw notFollowed(from, reply, "it leaves HTTPS for " + describe(to));
    }
    // These two lead to login pages, and a PUT that loses its ?graph= replaces the whole dataset.
    if (request.writes()
        && (reply.status() == 302
            || reply.status() == 303
            || !Objects.equals(from.getQuery(), to.getQuery()))) {
      throw notFollowed(from, reply, describe(to) + " might not make the same change");
    }
    return request.redirected(reply.status(), to);
  }

  private static StoreException notFollowed(URI from, Reply reply, String reason) {
    return new StoreException(
        Kind.FATAL,
        "%s answered %d, a redirect that is not followed because %s. Check the URL and credentials."
            .formatted(describe(from), reply.status(), reason));
  }

  private static boolean sameOrigin(URI a, URI b) {
    return isSecure(a) == isSecure(b)
        && a.getHost().equalsIgnoreCase(b.getHost())
        && portOf(a) == portOf(b);
  }

  private static int portOf(URI uri) {
    int usual = isSecure(uri) ? 443 : 80;
    return uri.getPort() < 0 ? usual : uri.getPort();
  }

  private static boolean isSecure(URI uri) {
    return "https".equalsIgnoreCase(uri.getScheme());
  }

  /** A client with no certificate of its own, for hosts that the settings do not name. */
  private HttpClient anonymous() {
    if (anonymousClient == null) {
      anonymousClient = client(TlsSettings.context(config, false));
    }
    return anonymousClient;
  }

  private static HttpClient client(@Nullable SSLContext tls) {
    // Neptune speaks only HTTP/1.1, and several stores trip over the offer of an upgrade.
    HttpClient.Builder builder =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(CONNECT_TIMEOUT);
    return (tls == null ? builder : builder.sslContext(tls)).build();
  }

  /** Breaks off the reply that is being read, and any later one. Any thread may call it. */
  @Override
  public void close() {
    closed = true;
    Reply reply = current;
    if (reply != null) {
      reply.close();
    }
  }
}
