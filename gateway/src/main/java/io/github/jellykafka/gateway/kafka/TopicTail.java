package io.github.jellykafka.gateway.kafka;

import static java.util.Objects.requireNonNull;

import io.github.jellykafka.gateway.model.Position;
import io.github.jellykafka.gateway.stream.Feed;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Follows the end of a topic on a thread of its own, for all the streams made of it. It belongs to
 * no consumer group, because every server needs every partition.
 */
final class TopicTail implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(TopicTail.class);
  private static final Duration POLL = Duration.ofMillis(250);
  private static final long DESCRIBE_NANOS = TimeUnit.SECONDS.toNanos(2);
  private static final long RETRY_MILLIS = 250;

  /** Offsets read back at the start, so that a new server has latest items and recent ids. */
  private static final int HISTORY = 256;

  private static final int HISTORY_OF_PARTITION = 8;

  private final KafkaAccess kafka;
  private final String topic;
  private final List<Feed> feeds = new CopyOnWriteArrayList<>();
  private final Thread thread;
  private final CountDownLatch tried = new CountDownLatch(1);
  private volatile @Nullable Layout layout;
  private volatile @Nullable Throwable failure;
  private volatile boolean closed;

  TopicTail(KafkaAccess kafka, String topic) {
    this.kafka = kafka;
    this.topic = topic;
    this.thread = new Thread(this::run, "jelly-gateway-tail-" + topic);
    thread.setDaemon(true);
  }

  void start(List<Feed> streams) {
    feeds.addAll(streams);
    thread.start();
  }

  /** Waits until the streams are open, or it is known that they cannot be yet. */
  boolean awaitFirstTry(Duration time) throws InterruptedException {
    return tried.await(time.toNanos(), TimeUnit.NANOSECONDS);
  }

  /** Known from before the streams first open. */
  Layout layout() {
    return requireNonNull(layout);
  }

  /** What has stopped it for good. */
  @Nullable Throwable failure() {
    return failure;
  }

  @Override
  public void close() {
    closed = true;
    thread.interrupt();
    try {
      thread.join(TimeUnit.SECONDS.toMillis(3));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void run() {
    try (TopicReader reader = new TopicReader(kafka, Map.of())) {
      String problem = "";
      while (!closed) {
        try {
          follow(reader);
        } catch (RetriableException | OffsetOutOfRangeException e) {
          if (!problem.equals(e.getClass().getName())) {
            LOG.warn(
                "The streams of the topic {} wait until it can be read: {}", topic, e.toString());
          }
          problem = e.getClass().getName();
          tried.countDown();
        }
        feeds.forEach(Feed::stop);
        Thread.sleep(RETRY_MILLIS);
      }
    } catch (Throwable e) {
      // The converter reports missing tables with an Error.
      failure = closed ? null : e;
    } finally {
      feeds.forEach(Feed::stop);
      tried.countDown();
    }
  }

  /** Returns if the topic is replaced by another of its name. */
  private void follow(TopicReader reader) throws InterruptedException {
    Layout known = await(kafka.describe(topic));
    layout = known;
    Position end = reader.latest(known);
    Position position = historyStart(known, reader.earliest(known), end);
    reader.seek(known, position);
    for (Feed feed : feeds) {
      feed.start(position);
    }
    while (!position.covers(end)) {
      position = read(reader);
    }
    feeds.forEach(Feed::open);
    tried.countDown();

    KafkaFuture<TopicDescription> described = kafka.describe(topic);
    long asked = System.nanoTime();
    while (!closed) {
      position = read(reader);
      if (described.isDone() && System.nanoTime() - asked > DESCRIBE_NANOS) {
        Layout now = layoutOr(known, described);
        if (!now.log().equals(known.log())) {
          return;
        }
        if (now.partitions() > known.partitions()) {
          known = now;
          layout = now;
          reader.seek(now, position);
        }
        described = kafka.describe(topic);
        asked = System.nanoTime();
      }
    }
  }

  private Position read(TopicReader reader) {
    Position position =
        reader.read(
            POLL,
            item -> {
              feeds.forEach(feed -> feed.add(item));
              return true;
            });
    feeds.forEach(feed -> feed.reach(position));
    return position;
  }

  /** While Kafka cannot be reached, subscribers stay, and what is in memory is served. */
  private static Layout layoutOr(Layout known, KafkaFuture<TopicDescription> described)
      throws InterruptedException {
    try {
      return await(described);
    } catch (UnknownTopicOrPartitionException e) {
      throw e;
    } catch (RetriableException e) {
      return known;
    }
  }

  private static Layout await(KafkaFuture<TopicDescription> described) throws InterruptedException {
    try {
      return Layout.of(described.get());
    } catch (ExecutionException e) {
      throw e.getCause() instanceof KafkaException cause ? cause : new KafkaException(e.getCause());
    }
  }

  private static Position historyStart(Layout layout, Position earliest, Position end) {
    int back = Math.max(HISTORY_OF_PARTITION, HISTORY / layout.partitions());
    Position start = earliest;
    for (int partition = 0; partition < layout.partitions(); partition++) {
      start = start.atLeast(partition, end.offset(partition) - back);
    }
    return start;
  }
}
