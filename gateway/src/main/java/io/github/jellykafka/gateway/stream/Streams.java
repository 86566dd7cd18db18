package io.github.jellykafka.gateway.stream;

import io.github.jellykafka.gateway.model.Position;
import io.github.jellykafka.gateway.model.Refusal;
import io.github.jellykafka.gateway.model.Refusal.Reason;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The streams of one server, by name. Every transport subscribes here. */
public final class Streams implements AutoCloseable {
  private final Map<String, Feed> feeds;
  private final int maxSubscribers;
  private final AtomicInteger subscribers = new AtomicInteger();
  private final Replays replays = new Replays();

  public Streams(Map<String, Feed> feeds, int maxSubscribers) {
    this.feeds = Collections.unmodifiableMap(new LinkedHashMap<>(feeds));
    this.maxSubscribers = maxSubscribers;
  }

  public Map<String, Feed> feeds() {
    return feeds;
  }

  /** Throws a {@link Refusal} if the server has no such stream. */
  public Feed feed(String name) {
    Feed feed = feeds.get(name);
    if (feed == null) {
      throw new Refusal(Reason.NOT_FOUND, "There is no such stream; /streams lists them");
    }
    return feed;
  }

  /**
   * Sends a stream to an outlet, or tells it why not. Call it on the client's event loop.
   *
   * @param from {@code earliest}, an id, or {@code latest} as for null
   */
  public void subscribe(Feed feed, @Nullable String from, Outlet outlet) {
    Subscription subscription;
    Position start;
    try {
      if (subscribers.incrementAndGet() > maxSubscribers) {
        throw new Refusal(
            Reason.UNAVAILABLE, "The server has its limit of " + maxSubscribers + " subscribers");
      }
      subscription = new Subscription(feed, replays, outlet, subscribers::decrementAndGet);
      start = subscription.resolve(from);
    } catch (Refusal refusal) {
      subscribers.decrementAndGet();
      outlet.fail(refusal);
      return;
    }
    subscription.start(start);
  }

  @Override
  public void close() {
    feeds.values().forEach(Feed::close);
    replays.close();
  }
}
