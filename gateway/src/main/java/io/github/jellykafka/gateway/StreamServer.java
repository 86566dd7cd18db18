package io.github.jellykafka.gateway;

import io.github.jellykafka.gateway.format.Formats;
import io.github.jellykafka.gateway.grpc.SubscribeCall;
import io.github.jellykafka.gateway.kafka.KafkaAccess;
import io.github.jellykafka.gateway.kafka.KafkaLog;
import io.github.jellykafka.gateway.server.Access;
import io.github.jellykafka.gateway.server.Address;
import io.github.jellykafka.gateway.server.Port;
import io.github.jellykafka.gateway.server.Service;
import io.github.jellykafka.gateway.stream.Feed;
import io.github.jellykafka.gateway.stream.FeedMetrics;
import io.github.jellykafka.gateway.stream.Streams;
import io.github.jellykafka.gateway.web.StreamRoutes;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One task's server: the topics that it follows, the streams made of them, and its port. */
final class StreamServer implements AutoCloseable {
  private static final Duration START_WAIT = Duration.ofSeconds(20);

  private final Map<String, KafkaLog> logs = new LinkedHashMap<>();

  /** What to close, the last opened first. */
  private final Deque<Runnable> closers = new ArrayDeque<>();

  /** Whether or not it succeeds, {@link #close} must follow. */
  void start(SinkSettings settings) throws InterruptedException {
    Address address = settings.server().address();
    Port port = Port.share(address);
    closers.push(port::close);
    KafkaAccess kafka = new KafkaAccess(settings.kafka());
    closers.push(kafka::close);

    Vertx vertx = port.vertx();
    Map<String, Feed> feeds = new LinkedHashMap<>();
    Map<KafkaLog, List<Feed>> readers = new LinkedHashMap<>();
    settings
        .streams()
        .forEach(
            (name, stream) -> {
              KafkaLog log =
                  logs.computeIfAbsent(stream.topic(), topic -> new KafkaLog(kafka, topic));
              Feed feed =
                  new Feed(
                      vertx, stream.selection(), log, settings.limits(), new FeedMetrics(name));
              feeds.put(name, feed);
              readers.computeIfAbsent(log, first -> new ArrayList<>()).add(feed);
            });
    Streams streams = new Streams(feeds, address.maxConnections());
    closers.push(streams::close);
    logs.values().forEach(log -> closers.push(log::close));
    readers.forEach(KafkaLog::start);

    // Clients that come back to a restarted worker find it ready, rather than unavailable.
    long began = System.nanoTime();
    for (KafkaLog log : logs.values()) {
      log.awaitFirstTry(START_WAIT.minusNanos(System.nanoTime() - began));
    }
    check();

    Formats formats = new Formats();
    Access access = settings.server().access();
    port.serve(
        new Service(
            Service.Role.SINK,
            settings.given("name"),
            access,
            new StreamRoutes(vertx, streams, formats, access, settings.maxAge()),
            SubscribeCall.server(vertx, streams, formats)));
  }

  /** Throws a {@link ConnectException} if a topic can no longer be read. */
  void check() {
    logs.values().forEach(KafkaLog::check);
  }

  @Override
  public void close() {
    while (!closers.isEmpty()) {
      closers.pop().run();
    }
  }
}
