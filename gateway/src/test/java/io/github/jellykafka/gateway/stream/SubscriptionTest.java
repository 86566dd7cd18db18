package io.github.jellykafka.gateway.stream;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.gateway.format.Formats;
import io.github.jellykafka.gateway.format.Serialized;
import io.github.jellykafka.gateway.model.Item;
import io.github.jellykafka.gateway.model.Mark;
import io.github.jellykafka.gateway.model.Position;
import io.github.jellykafka.gateway.model.Refusal;
import io.github.jellykafka.gateway.model.Window;
import io.github.jellykafka.gateway.server.Loops;
import io.github.jellykafka.rdf.RdfSyntax;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Clients hop between two servers that see the partitions in different orders. */
class SubscriptionTest {
  private static final int PARTITIONS = 3;
  private static final Position ZERO = Position.of("0000abcd", 0);
  private static final Selection NO_FIFTHS =
      new Selection(source -> !source.equals("0"), batch -> true);

  private final Vertx vertx = Loops.start(2, 1);

  @AfterEach
  void stop() {
    Loops.stop(vertx);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
  void everyClientGetsEveryItemOnceAndInOrder(long seed) throws Exception {
    Random random = new Random(seed);
    List<Item> topic = new ArrayList<>();
    long[] next = new long[PARTITIONS];
    for (int n = 0; n < 600; n++) {
      int partition = random.nextInt(PARTITIONS);
      // Offsets have gaps, as transactions and compaction leave them.
      next[partition] += 1 + random.nextInt(2);
      topic.add(Item.of(partition, next[partition] - 1, n, "" + n % 5, Mark.NO_STATEMENTS));
    }
    List<Item> wanted = topic.stream().filter(item -> item.timestamp() % 5 != 0).toList();
    StreamLimits limits =
        new StreamLimits(
            random.nextInt(100_000),
            Duration.ofMillis(2),
            Duration.ofMillis(250),
            Duration.ofMinutes(1));
    Log log = (from, goal, selection) -> read(topic, from == null ? ZERO : from, selection);
    Map<String, Feed> feeds = new HashMap<>();
    for (String name : List.of("a", "b")) {
      Feed feed = new Feed(vertx, NO_FIFTHS, log, limits, new FeedMetrics(name));
      feed.start(ZERO);
      feed.open();
      feeds.put(name, feed);
    }
    try (Streams streams = new Streams(feeds, 100)) {
      List<Client> clients =
          IntStream.range(0, 20)
              .mapToObj(n -> new Client(streams, new Random(seed * 100 + n), wanted.size()))
              .toList();
      clients.forEach(client -> client.loop.runOnContext(unused -> client.subscribe()));
      List<Thread> tails =
          feeds.values().stream()
              .map(feed -> new Thread(tail(feed, topic, new Random(random.nextLong()))))
              .toList();
      tails.forEach(Thread::start);
      for (Client client : clients) {
        assertThat(byPartition(client.done.get(2, TimeUnit.MINUTES)))
            .isEqualTo(byPartition(wanted));
      }
      for (Thread tail : tails) {
        tail.join();
      }
    }
  }

  @Test
  void memoryStaysWithinItsLimitAsFormatsAreAdded() {
    Ring ring = new Ring(10_000, ZERO);
    for (int n = 0; n < 100; n++) {
      Item item = Item.of(0, n, n, "", Mark.NO_STATEMENTS);
      ring.add(List.of(item), item.passedFrom(ring.head()));
      ring.window(n).shared("format", String.class, () -> "x".repeat(2000), String::length);
      ring.trim();
      assertThat(
              LongStream.rangeClosed(0, n)
                  .mapToObj(ring::window)
                  .filter(Objects::nonNull)
                  .mapToLong(Window::weight)
                  .sum())
          .isLessThanOrEqualTo(10_000);
    }
    assertThat(ring.locate(Position.of("0000abcd", 97))).isEqualTo(97);
    assertThat(ring.locate(Position.of("0000abcd", 96))).isEqualTo(Ring.TOO_OLD);
  }

  @Test
  void windowsGrowWithTheCostOfSendingUpToTheMaximum() {
    Pacer pacer = new Pacer(Duration.ofNanos(500), 0);
    assertThat(pacer.delay(0)).isZero();
    pacer.closed(0);
    pacer.sweepPlanned();
    assertThat(pacer.delay(10)).as("while it is still sending").isEqualTo(490);
    pacer.sweepDone(10);
    assertThat(pacer.delay(10)).isEqualTo(70);
    assertThat(pacer.delay(200)).as("after an idle time").isZero();
    pacer.closed(200);
    pacer.sweepPlanned();
    pacer.sweepDone(300);
    assertThat(pacer.delay(500)).isEqualTo(200);
  }

  private static Runnable tail(Feed feed, List<Item> topic, Random random) {
    return () -> {
      List<Deque<Item>> partitions =
          byPartition(topic).values().stream().<Deque<Item>>map(ArrayDeque::new).toList();
      Position position = ZERO;
      while (partitions.stream().anyMatch(partition -> !partition.isEmpty())) {
        Deque<Item> partition = partitions.get(random.nextInt(PARTITIONS));
        for (int run = random.nextInt(8); run > 0 && !partition.isEmpty(); run--) {
          position = partition.element().passedFrom(position);
          feed.add(partition.remove());
        }
        feed.reach(position);
        LockSupport.parkNanos(random.nextInt(1_000_000));
      }
    };
  }

  private static Window read(List<Item> topic, Position from, Selection selection) {
    List<Item> items =
        topic.stream()
            .filter(item -> item.offset() >= from.offset(item.partition()))
            .limit(7)
            .toList();
    Position end = from;
    for (Item item : items) {
      end = item.passedFrom(end);
    }
    return new Window(
        from, items.stream().map(selection::select).filter(Objects::nonNull).toList(), end);
  }

  private static Map<Integer, List<Item>> byPartition(List<Item> items) {
    return items.stream().collect(Collectors.groupingBy(Item::partition));
  }

  /** It dawdles and is cut off at random, also within a window, and resumes from its last id. */
  private final class Client implements Outlet {
    final Context loop = vertx.getOrCreateContext();
    final CompletableFuture<List<Item>> done = new CompletableFuture<>();
    private final List<Item> received = new ArrayList<>();
    private final Streams streams;
    private final Random random;
    private final int expected;
    private String lastId = "earliest";
    private Runnable gone;

    Client(Streams streams, Random random, int expected) {
      this.streams = streams;
      this.random = random;
      this.expected = expected;
    }

    void subscribe() {
      streams.subscribe(streams.feed(random.nextBoolean() ? "a" : "b"), lastId, this);
    }

    @Override
    public void attach(Runnable task) {
      gone = task;
    }

    @Override
    public boolean isReady(Runnable task) {
      boolean ready = random.nextInt(10) > 0;
      if (!ready) {
        vertx.setTimer(1 + random.nextInt(10), id -> task.run());
      }
      return ready;
    }

    @Override
    public void take(Window window) {
      List<Serialized.Entry> entries =
          Serialized.of(new Formats().of(RdfSyntax.JSONLD), window).entries();
      for (int i = 0; i < entries.size(); i++) {
        if (random.nextInt(25) == 0) {
          gone.run();
          vertx.setTimer(1, id -> subscribe());
          return;
        }
        lastId = entries.get(i).mark().id();
        window.items().stream().skip(i).limit(1).forEach(received::add);
      }
      if (received.size() >= expected) {
        gone.run();
        done.complete(received);
      }
    }

    @Override
    public void caughtUp(Position position) {}

    @Override
    public void fail(Refusal refusal) {
      done.completeExceptionally(refusal);
    }
  }
}
