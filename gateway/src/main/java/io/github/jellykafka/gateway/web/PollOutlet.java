package io.github.jellykafka.gateway.web;

import io.github.jellykafka.gateway.format.Encoding;
import io.github.jellykafka.gateway.format.Rendering;
import io.github.jellykafka.gateway.format.Serialized;
import io.github.jellykafka.gateway.model.Position;
import io.github.jellykafka.gateway.model.Refusal;
import io.github.jellykafka.gateway.model.Window;
import io.github.jellykafka.gateway.server.Replies;
import io.github.jellykafka.gateway.stream.Feed;
import io.github.jellykafka.gateway.stream.Outlet;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerRequest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A long poll: it answers as soon as it has items and no more are at hand, or its time is up. */
final class PollOutlet implements Outlet {
  private static final long ENOUGH_BYTES = 256 << 10;

  private final Vertx vertx;
  private final Feed feed;
  private final HttpServerRequest request;
  private final Encoding encoding;
  private final Duration wait;
  private final List<Serialized.Entry> entries = new ArrayList<>();

  /** The window that the entries are all of, if there is one: its reply is shared. */
  private @Nullable Window only;

  private @Nullable String resumeId;
  private Runnable gone = () -> {};
  private long bytes;
  private long timer = -1;
  private boolean expired;
  private boolean done;

  PollOutlet(Vertx vertx, Feed feed, HttpServerRequest request, Encoding encoding, Duration wait) {
    this.vertx = vertx;
    this.feed = feed;
    this.request = request;
    this.encoding = encoding;
    this.wait = wait;
  }

  @Override
  public void attach(Runnable task) {
    gone = task;
    request.response().closeHandler(unused -> finish());
    timer = vertx.setTimer(Math.max(1, wait.toMillis()), id -> expire());
  }

  @Override
  public boolean isReady(Runnable task) {
    return !done;
  }

  @Override
  public void take(Window window) {
    if (!window.items().isEmpty()) {
      Serialized serialized = Serialized.of(encoding.format(), window);
      only =
          entries.isEmpty() && serialized.failure() == null && encoding.format().isShared()
              ? window
              : null;
      entries.addAll(serialized.entries());
      bytes += serialized.bytes();
      if (serialized.failure() != null) {
        resumeId = entries.isEmpty() ? null : entries.get(entries.size() - 1).mark().id();
        throw serialized.failure();
      }
    }
    resumeId = window.end().toString();
    if (bytes >= ENOUGH_BYTES || (expired && !entries.isEmpty())) {
      answer();
    }
  }

  @Override
  public void caughtUp(Position position) {
    resumeId = position.toString();
    if (expired || !entries.isEmpty()) {
      answer();
    }
  }

  /** Items come first. The next poll meets the refusal again. */
  @Override
  public void fail(Refusal refusal) {
    if (!entries.isEmpty()) {
      answer();
    } else if (finish()) {
      Replies.refuse(request, refusal);
    }
  }

  private void expire() {
    expired = true;
    if (resumeId != null) {
      answer();
    }
  }

  private void answer() {
    if (!finish()) {
      return;
    }
    request.response().putHeader("Cache-Control", "no-store").putHeader("Last-Event-ID", resumeId);
    if (entries.isEmpty()) {
      request.response().setStatusCode(204).end();
    } else {
      Rendering body =
          only == null
              ? encoding.render(new Serialized(entries, null), true)
              : encoding.render(only);
      new WholeReply(request).send(feed, encoding, body);
    }
  }

  private boolean finish() {
    boolean first = !done;
    done = true;
    vertx.cancelTimer(timer);
    gone.run();
    return first;
  }
}
