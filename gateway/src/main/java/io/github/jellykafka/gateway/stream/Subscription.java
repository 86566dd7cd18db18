package io.github.jellykafka.gateway.stream;

import static java.util.Objects.requireNonNull;

import io.github.jellykafka.gateway.model.Position;
import io.github.jellykafka.gateway.model.Refusal;
import io.github.jellykafka.gateway.model.Refusal.Reason;
import io.github.jellykafka.gateway.model.Window;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * One client's way through a stream: from the log until it reaches what is in memory, then window
 * by window. It moves only as fast as its outlet takes them, so nothing queues up for it. Confined
 * to the client's event loop.
 */
final class Subscription {
  /** After sending this much, it lets the other clients of its event loop have a turn. */
  private static final long BURST_WEIGHT = 4L * Window.FULL;

  /** How long a client that takes nothing may keep a turn of the log that others wait for. */
  private static final Duration CROWDED_PATIENCE = Duration.ofSeconds(1);

  private static final long NO_TIMER = -1;

  private final Feed feed;
  private final Ring ring;
  private final Lane lane;
  private final Replays replays;
  private final Outlet outlet;
  private final Runnable onEnd;
  private final long subscriber;
  private final Runnable pump = this::pump;

  /** Null until the log has said where its oldest record is. */
  private @Nullable Position position;

  private long number = Ring.TOO_OLD;
  private Replays.@Nullable Read reading;
  private long replayedWindows;

  /** Runs while the client holds a turn. */
  private long turnTimer = NO_TIMER;

  private boolean ended;

  Subscription(Feed feed, Replays replays, Outlet outlet, Runnable onEnd) {
    this.feed = feed;
    this.ring = feed.ring();
    this.lane = feed.lane();
    this.replays = replays;
    this.subscriber = replays.enrol();
    this.outlet = outlet;
    this.onEnd = onEnd;
  }

  /** Where a client that asks for this starts; null for the oldest record. */
  @Nullable Position resolve(@Nullable String from) {
    if (from == null || from.equals("latest")) {
      return ring.head();
    }
    if (from.equals("earliest")) {
      return null;
    }
    Position id = Position.parse(from);
    if (!id.log().equals(ring.head().log())) {
      throw new Refusal(
          Reason.GONE, "The id belongs to another topic, or to one that has since been deleted");
    }
    return id;
  }

  void start(@Nullable Position from) {
    position = from;
    lane.add(this);
    feed.metrics().subscribers.increment();
    outlet.attach(this::end);
    if (from == null || !ring.head().covers(from)) {
      // An id from a server that is further on is fine, but only the log can tell that it is one.
      replay();
    } else {
      pump();
    }
  }

  /** Sends what there is, for as long as the client takes it. */
  void pump() {
    try {
      if (!ended && !ring.equals(feed.ring())) {
        throw new Refusal(
            Reason.UNAVAILABLE, "The stream has started again; resume from the last id");
      }
      long sent = 0;
      while (!ended && reading == null && outlet.isReady(pump)) {
        releaseTurn();
        if (sent >= BURST_WEIGHT) {
          lane.run(pump);
          return;
        }
        Window window = following(requireNonNull(position));
        if (window == null) {
          return;
        }
        sent += window.weight();
        send(window);
      }
    } catch (RuntimeException e) {
      fail(e);
    }
  }

  private @Nullable Window following(Position at) {
    if (number == ring.next()) {
      outlet.caughtUp(at);
      return null;
    }
    Window window = ring.window(number);
    if (window != null) {
      number++;
      return window.after(at);
    }
    number = ring.locate(at);
    if (number == Ring.TOO_OLD) {
      replay();
      return null;
    }
    return following(at);
  }

  private void send(Window window) {
    position = window.end();
    outlet.take(window);
  }

  private void replay() {
    Position from = position;
    Runnable read =
        () -> {
          try {
            Window window = feed.replay(from, ring.floor());
            lane.run(() -> replayed(() -> send(window)));
          } catch (RuntimeException | Error e) {
            lane.run(() -> replayed(() -> fail(e)));
          }
        };
    reading = new Replays.Read(subscriber, replayedWindows++, System.nanoTime(), read);
    replays.submit(reading);
  }

  private void replayed(Runnable outcome) {
    reading = null;
    replays.arrived();
    turnTimer = feed.vertx().setPeriodic(CROWDED_PATIENCE.toMillis() / 4, id -> makeWay());
    if (ended) {
      releaseTurn();
      return;
    }
    try {
      outcome.run();
    } catch (RuntimeException e) {
      fail(e);
    }
    pump();
  }

  private void makeWay() {
    if (replays.isCrowded()) {
      outlet.dropIfStalled(CROWDED_PATIENCE);
    }
  }

  private void releaseTurn() {
    if (turnTimer != NO_TIMER) {
      feed.vertx().cancelTimer(turnTimer);
      turnTimer = NO_TIMER;
      replays.release();
    }
  }

  private void fail(Throwable failure) {
    if (!ended) {
      end();
      outlet.fail(Refusal.of(failure));
    }
  }

  private void end() {
    if (!ended) {
      ended = true;
      lane.remove(this);
      feed.metrics().subscribers.decrement();
      if (reading != null && replays.withdraw(reading)) {
        reading = null;
      }
      releaseTurn();
      onEnd.run();
    }
  }
}
