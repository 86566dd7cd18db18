package io.github.jellykafka.gateway.kafka;

import io.github.jellykafka.gateway.model.Item;
import io.github.jellykafka.gateway.model.Position;
import io.github.jellykafka.gateway.model.Refusal;
import io.github.jellykafka.gateway.model.Refusal.Reason;
import io.github.jellykafka.gateway.model.Window;
import io.github.jellykafka.gateway.stream.Feed;
import io.github.jellykafka.gateway.stream.Log;
import io.github.jellykafka.gateway.stream.Selection;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One topic as a server reads it: its end for everyone, and older parts for those who ask. */
public final class KafkaLog implements Log, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(KafkaLog.class);
  private static final int IDLE_READERS = 4;
  private static final Duration POLL = Duration.ofMillis(250);
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(30);

  /**
   * A reader that is moved loses what it has fetched, and waits for the fetch that is under way.
   */
  private static final Map<String, Object> SMALL_FETCHES =
      Map.of(
          ConsumerConfig.FETCH_MAX_BYTES_CONFIG,
          1 << 20,
          ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG,
          10);

  private final KafkaAccess kafka;
  private final String topic;
  private final TopicTail tail;
  private final Deque<TopicReader> idle = new ArrayDeque<>();
  private boolean closed;

  public KafkaLog(KafkaAccess kafka, String topic) {
    this.kafka = kafka;
    this.topic = topic;
    this.tail = new TopicTail(kafka, topic);
  }

  /** Starts to fill these streams. */
  public void start(List<Feed> feeds) {
    tail.start(feeds);
  }

  /** Waits until the streams are open, or it is known that they cannot be yet. */
  public void awaitFirstTry(Duration time) throws InterruptedException {
    if (!tail.awaitFirstTry(time)) {
      LOG.warn("The topic {} has not been read yet; its streams open when it has", topic);
    }
  }

  /** Throws a {@link ConnectException} if the topic is no longer being followed. */
  public void check() {
    Throwable failure = tail.failure();
    if (failure != null) {
      throw new ConnectException(
          "The topic %s cannot be read with the settings gateway.kafka.*: %s"
              .formatted(topic, failure.getMessage()),
          failure);
    }
  }

  @Override
  public Window read(@Nullable Position from, Position goal, Selection selection) {
    Layout layout = tail.layout();
    TopicReader reader = take(layout, from);
    try {
      Position start =
          from != null && reader.isAt(layout, from) ? from : seek(reader, layout, from);
      return fill(reader, start, goal, selection);
    } catch (OffsetOutOfRangeException e) {
      throw gone();
    } catch (Refusal e) {
      throw e;
    } catch (RuntimeException | Error e) {
      // The converter reports missing tables with an Error.
      LOG.warn("The topic {} could not be read from {}", topic, from, e);
      throw unavailable();
    } finally {
      give(reader);
    }
  }

  @Override
  public void close() {
    tail.close();
    synchronized (this) {
      closed = true;
      idle.forEach(TopicReader::close);
      idle.clear();
    }
  }

  private static Position seek(TopicReader reader, Layout layout, @Nullable Position from) {
    Position earliest = reader.earliest(layout);
    if (from != null) {
      if (from.partitions() > layout.partitions()) {
        // Another server may have seen new partitions a moment earlier.
        throw unavailable();
      }
      if (!from.covers(earliest)) {
        throw gone();
      }
      if (!reader.latest(layout).covers(from)) {
        throw new Refusal(Reason.GONE, "The id is past the end of the topic");
      }
    }
    Position start = from == null ? earliest : from;
    reader.seek(layout, start);
    return start;
  }

  private static Window fill(
      TopicReader reader, Position start, Position goal, Selection selection) {
    List<Item> items = new ArrayList<>();
    long[] weight = {0};
    Predicate<Item> receiver =
        candidate -> {
          Item item = selection.select(candidate);
          if (item != null) {
            items.add(item);
            weight[0] += item.weight();
          }
          return weight[0] < Window.FULL;
        };
    long began = System.nanoTime();
    Position end = start;
    while (end.equals(start) && !start.covers(goal)) {
      if (System.nanoTime() - began > PATIENCE_NANOS) {
        throw unavailable();
      }
      end = reader.read(POLL, receiver);
    }
    return new Window(start, items, end);
  }

  /** A client that reads on gets the reader that it had, with the records already fetched. */
  private synchronized TopicReader take(Layout layout, @Nullable Position from) {
    for (TopicReader reader : idle) {
      if (reader.isAt(layout, from)) {
        idle.remove(reader);
        return reader;
      }
    }
    return idle.size() < IDLE_READERS ? new TopicReader(kafka, SMALL_FETCHES) : idle.remove();
  }

  private synchronized void give(TopicReader reader) {
    if (closed) {
      reader.close();
    } else {
      idle.add(reader);
    }
  }

  private static Refusal gone() {
    return new Refusal(
        Reason.GONE,
        "Items after this id are gone: the topic no longer keeps them. Start from earliest or latest");
  }

  private static Refusal unavailable() {
    return new Refusal(
        Reason.UNAVAILABLE, "The topic cannot be read now; resume from the last id later");
  }
}
