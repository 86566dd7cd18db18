package io.github.jellykafka.gateway.web;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.github.jellykafka.gateway.format.Encoding;
import io.github.jellykafka.gateway.format.Formats;
import io.github.jellykafka.gateway.format.Framing;
import io.github.jellykafka.gateway.model.Refusal;
import io.github.jellykafka.gateway.model.Refusal.Reason;
import io.github.jellykafka.gateway.server.Access;
import io.github.jellykafka.gateway.server.Replies;
import io.github.jellykafka.gateway.stream.Feed;
import io.github.jellykafka.gateway.stream.PushOutlet;
import io.github.jellykafka.gateway.stream.Streams;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The HTTP side of the sink: the page, the list of streams, and each way to read one. */
public final class StreamRoutes implements Consumer<HttpServerRequest> {
  private static final Pattern STREAM = Pattern.compile("/streams/([^/]+)(/latest)?");
  private static final int MAX_WAIT_SECONDS = 60;

  private final Vertx vertx;
  private final Streams streams;
  private final Access access;
  private final Negotiation negotiation;
  private final Latest latest;
  private final Page page = new Page();

  /**
   * The routes to these streams.
   *
   * @param maxAge how long caches may keep the latest items
   */
  public StreamRoutes(
      Vertx vertx, Streams streams, Formats formats, Access access, Duration maxAge) {
    this.vertx = vertx;
    this.streams = streams;
    this.access = access;
    this.negotiation = new Negotiation(formats);
    this.latest = Latest.of(maxAge, access);
  }

  @Override
  public void accept(HttpServerRequest request) {
    Matcher path = STREAM.matcher(request.path());
    boolean endless = path.matches() && path.group(2) == null;
    if (!request.method().equals(HttpMethod.GET)
        && (endless || !request.method().equals(HttpMethod.HEAD))) {
      request.response().putHeader("Allow", endless ? "GET, POST" : "GET, HEAD");
      throw new Refusal(Reason.WRONG_METHOD, "Read with GET, and publish with POST");
    }
    if (page.answer(request)) {
      return;
    }
    access.checkToken(request);
    if (endless) {
      subscribe(request, streams.feed(path.group(1)));
    } else if (path.matches()) {
      latest.answer(
          request,
          streams.feed(path.group(1)),
          negotiation.encoding(request, Framing.DOCUMENT),
          number("items", request.getParam("items", "1"), 1, Feed.LATEST_ITEMS));
    } else if (request.path().equals("/streams") || request.path().equals("/streams/")) {
      Replies.json(request.response(), list());
    } else {
      throw new Refusal(
          Reason.NOT_FOUND, "The paths are /, /streams, /streams/NAME and /streams/NAME/latest");
    }
  }

  private void subscribe(HttpServerRequest request, Feed feed) {
    String from = Replies.from(request);
    String wait = request.getParam("wait");
    if (request.canUpgradeToWebSocket()) {
      upgrade(request, feed, from);
    } else if (wait != null) {
      Duration time = Duration.ofSeconds(number("wait", wait, 0, MAX_WAIT_SECONDS));
      Encoding encoding = negotiation.encoding(request, Framing.DOCUMENT);
      streams.subscribe(feed, from, new PollOutlet(vertx, feed, request, encoding, time));
    } else {
      Encoding encoding =
          negotiation.encoding(
              request, Replies.wantsEvents(request) ? Framing.EVENTS : Framing.CHUNKS);
      streams.subscribe(
          feed, from, new PushOutlet(feed, encoding, new ChunkedTransport(request, encoding)));
    }
  }

  private void upgrade(HttpServerRequest request, Feed feed, @Nullable String from) {
    Encoding encoding = new Encoding(negotiation.format(request), Framing.DOCUMENT, false);
    HttpConnection connection = request.connection();
    request
        .toWebSocket()
        .map(socket -> new SocketTransport(socket, connection, encoding.format().syntax().isText()))
        .onSuccess(
            transport -> streams.subscribe(feed, from, new PushOutlet(feed, encoding, transport)))
        .onFailure(
            failure ->
                Replies.refuse(
                    request,
                    new Refusal(Reason.BAD_REQUEST, "The WebSocket handshake is not valid")));
  }

  private JsonArray list() {
    JsonArray list = new JsonArray();
    streams
        .feeds()
        .forEach(
            (name, feed) -> {
              JsonObject stream = new JsonObject();
              stream.addProperty("name", name);
              stream.addProperty("available", feed.isOpen());
              feed.metrics().forEach(stream::addProperty);
              list.add(stream);
            });
    return list;
  }

  private static int number(String name, String text, int least, int most) {
    int value = text.matches("\\d{1,9}") ? Integer.parseInt(text) : -1;
    if (value < least || value > most) {
      throw new Refusal(
          Reason.BAD_REQUEST,
          "The parameter %s is a number from %d to %d".formatted(name, least, most));
    }
    return value;
  }
}
