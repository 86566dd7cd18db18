package io.github.jellykafka.gateway.stream;

import static java.util.Objects.requireNonNull;

import io.github.jellykafka.gateway.model.Item;
import io.github.jellykafka.gateway.model.Position;
import io.github.jellykafka.gateway.model.Refusal;
import io.github.jellykafka.gateway.model.Refusal.Reason;
import io.github.jellykafka.gateway.model.Window;
import io.vertx.core.Vertx;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One stream on one server. A topic's reader adds items, which it gathers into windows; every
 * subscription is a cursor over those. Thread-safe.
 */
public final class Feed implements AutoCloseable {
  /** How many of the newest items {@link #latest} can give. */
  public static final int LATEST_ITEMS = 100;

  private static final long NO_TIMER = -1;
  private static final long TICK_MILLIS = 250;

  private final Vertx vertx;
  private final Selection selection;
  private final Log log;
  private final StreamLimits limits;
  private final FeedMetrics metrics;
  private final Pacer pacer;
  private final Map<Thread, Lane> lanes = new ConcurrentHashMap<>();
  private final List<Item> pending = new ArrayList<>();
  private final long ticker;

  private @Nullable Filling filling;
  private volatile @Nullable Ring served;
  private long pendingWeight;
  private long timer = NO_TIMER;

  /** The ring that is being filled, and how far the topic has been read for it. */
  private static final class Filling {
    final Ring ring;
    final LatestItems latest;
    Position reached;

    Filling(long capacity, Position start) {
      ring = new Ring(capacity, start);
      latest = new LatestItems(capacity, start);
      reached = start;
    }
  }

  public Feed(Vertx vertx, Selection selection, Log log, StreamLimits limits, FeedMetrics metrics) {
    this.vertx = vertx;
    this.selection = selection;
    this.log = log;
    this.limits = limits;
    this.metrics = metrics;
    this.pacer = new Pacer(limits.maxWindow(), System.nanoTime());
    this.ticker = vertx.setPeriodic(TICK_MILLIS, id -> tick());
  }

  /** Forgets everything, and takes items from this position on. It serves none until it opens. */
  public synchronized void start(Position position) {
    stop();
    filling = new Filling(limits.memoryBytes(), position);
  }

  /** Starts to serve. What has been added so far is history to a new subscriber. */
  public synchronized void open() {
    closeWindow();
    served = requireNonNull(filling).ring;
  }

  /** Ends all subscriptions, and refuses new ones until it is started and opened again. */
  public synchronized void stop() {
    filling = null;
    served = null;
    pending.clear();
    pendingWeight = 0;
    wakeLanes();
  }

  /** Takes the next item of its partition. */
  public void add(Item candidate) {
    Item item = selection.select(candidate);
    if (item != null) {
      metrics.count(item);
      append(item);
    }
  }

  /** Notes that all items before this position have been added, and sends them when it is time. */
  public synchronized void reach(Position position) {
    if (filling != null) {
      filling.reached = position;
      offer();
    }
  }

  /**
   * The newest items, at most this many. The same window is returned until there is a newer one.
   */
  public synchronized Window latest(int count) {
    ring();
    return requireNonNull(filling).latest.window(count);
  }

  public boolean isOpen() {
    return served != null;
  }

  public FeedMetrics metrics() {
    return metrics;
  }

  @Override
  public void close() {
    vertx.cancelTimer(ticker);
    stop();
    metrics.close();
  }

  StreamLimits limits() {
    return limits;
  }

  Vertx vertx() {
    return vertx;
  }

  Ring ring() {
    Ring ring = served;
    if (ring == null) {
      throw new Refusal(
          Reason.UNAVAILABLE,
          "The stream is not available now: its topic does not exist, Kafka cannot be reached, or the server is stopping");
    }
    return ring;
  }

  Window replay(@Nullable Position from, Position goal) {
    metrics.replays.increment();
    return log.read(from, goal, selection);
  }

  /** The lane of the calling event loop. */
  Lane lane() {
    return lanes.computeIfAbsent(
        Thread.currentThread(), thread -> new Lane(vertx.getOrCreateContext(), this::swept));
  }

  private synchronized void append(Item item) {
    if (filling != null) {
      filling.latest.add(filling.reached, item);
      filling.reached = item.passedFrom(filling.reached);
      pending.add(item);
      pendingWeight += item.weight();
      if (pendingWeight >= Window.FULL) {
        closeWindow();
      }
    }
  }

  private synchronized void swept(long nanos) {
    pacer.sweepDone(nanos);
    cancelTimer();
    offer();
  }

  private synchronized void timerFired() {
    cancelTimer();
    offer();
  }

  private synchronized void tick() {
    if (filling != null) {
      filling.ring.trim();
      if (pacer.age(System.nanoTime()) >= limits.heartbeat().toNanos()) {
        closeWindow();
      }
    }
  }

  private void offer() {
    if (pending.isEmpty()) {
      return;
    }
    long delay = TimeUnit.NANOSECONDS.toMillis(pacer.delay(System.nanoTime()));
    if (delay == 0) {
      closeWindow();
    } else if (timer == NO_TIMER) {
      timer = vertx.setTimer(delay, id -> timerFired());
    }
  }

  private void closeWindow() {
    Filling current = requireNonNull(filling);
    current.ring.add(pending, current.reached);
    pending.clear();
    pendingWeight = 0;
    cancelTimer();
    pacer.closed(System.nanoTime());
    metrics.windows.increment();
    wakeLanes();
  }

  private void wakeLanes() {
    for (Lane lane : lanes.values()) {
      if (lane.wake()) {
        pacer.sweepPlanned();
      }
    }
  }

  private void cancelTimer() {
    if (timer != NO_TIMER) {
      vertx.cancelTimer(timer);
      timer = NO_TIMER;
    }
  }
}
