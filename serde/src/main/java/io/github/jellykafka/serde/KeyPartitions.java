package io.github.jellykafka.serde;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Predicts where a producer with default settings sends a record, for writers that are not told. A
 * wrong prediction costs readers a fetch, and nothing else. Thread-safe.
 */
public final class KeyPartitions {
  private static final int TOPICS = 1024;

  /** Connect creates a topic only after its first record, so the first look-up often fails. */
  private static final Duration FIRST_RETRY = Duration.ofMillis(250);

  /** As often as a producer refreshes its own metadata. */
  private static final Duration REFRESH = Duration.ofMinutes(5);

  private final @Nullable TableClients clients;
  private final LoadingCache<String, Count> counts =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(TOPICS).build(Count::new);
  private final Executor background =
      new ThreadPoolExecutor(
          0,
          1,
          1,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(TOPICS),
          BasicThreadFactory.builder().namingPattern("jelly-partitions").daemon(true).build(),
          new ThreadPoolExecutor.DiscardPolicy());

  /** Takes the settings of {@link JellyConfig}. Without a tables topic it predicts nothing. */
  public KeyPartitions(Map<String, ?> settings) {
    JellyConfig config = new JellyConfig(settings);
    clients =
        config.store() instanceof KafkaTableStore
            ? new TableClients(config.clientSettings())
            : null;
  }

  /** The partition of a serialized key; empty if the producer is free to choose among several. */
  public static Optional<Integer> among(int partitions, byte @Nullable [] key) {
    if (partitions == 1) {
      return Optional.of(0);
    }
    return key == null
        ? Optional.empty()
        : Optional.of(Utils.toPositive(Utils.murmur2(key)) % partitions);
  }

  /** As {@link #among} the topic's partitions. It never waits: until their count is in, empty. */
  public Optional<Integer> in(String topic, byte @Nullable [] key) {
    int partitions = clients == null ? 0 : counts.get(topic).current(clients);
    return partitions == 0 ? Optional.empty() : among(partitions, key);
  }

  private final class Count {
    private final String topic;
    private int partitions;
    private long due = System.nanoTime();
    private long retry = FIRST_RETRY.toNanos();

    Count(String topic) {
      this.topic = topic;
    }

    synchronized int current(TableClients clients) {
      long now = System.nanoTime();
      if (now - due >= 0) {
        due = now + REFRESH.toNanos();
        background.execute(() -> lookUp(clients));
      }
      return partitions;
    }

    private void lookUp(TableClients clients) {
      try {
        found(
            clients.withAdmin(
                admin ->
                    TableClients.await(admin.describeTopics(List.of(topic)).allTopicNames())
                        .values()
                        .iterator()
                        .next()
                        .partitions()
                        .size()));
      } catch (RuntimeException e) {
        LoggerFactory.getLogger(KeyPartitions.class)
            .debug("The partitions of {} are not known yet: {}", topic, e.toString());
        failed();
      }
    }

    private synchronized void found(int count) {
      partitions = count;
    }

    private synchronized void failed() {
      due = System.nanoTime() + retry;
      retry = Math.min(2 * retry, REFRESH.toNanos());
    }
  }
}
