package io.github.jellykafka.gateway.kafka;

import static java.util.Objects.requireNonNull;

import io.github.jellykafka.gateway.model.Item;
import io.github.jellykafka.gateway.model.Position;
import java.time.Duration;
import java.util.Collections;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Reads all partitions of a topic from a position, and decodes no more than it is asked for. */
final class TopicReader implements AutoCloseable {
  private static final Duration TIMEOUT = Duration.ofSeconds(15);

  private final KafkaAccess kafka;
  private final KafkaConsumer<byte[], byte[]> consumer;
  private Iterator<ConsumerRecord<byte[], byte[]>> fetched = Collections.emptyIterator();
  private @Nullable Layout layout;
  private @Nullable Position position;

  TopicReader(KafkaAccess kafka, Map<String, Object> defaults) {
    this.kafka = kafka;
    this.consumer = kafka.consumer(defaults);
  }

  Position earliest(Layout topic) {
    return topic.position(consumer.beginningOffsets(topic.topicPartitions(), TIMEOUT));
  }

  Position latest(Layout topic) {
    return topic.position(consumer.endOffsets(topic.topicPartitions(), TIMEOUT));
  }

  void seek(Layout topic, Position to) {
    layout = topic;
    position = to;
    fetched = Collections.emptyIterator();
    consumer.assign(topic.topicPartitions());
    topic.topicPartitions().forEach(each -> consumer.seek(each, to.offset(each.partition())));
  }

  boolean isAt(Layout topic, @Nullable Position place) {
    return topic.equals(layout) && Objects.equals(place, position);
  }

  /**
   * Hands over the items of one fetch, or until the receiver returns false.
   *
   * @return the position after them
   * @throws OffsetOutOfRangeException if the next records are no longer in the log
   */
  Position read(Duration wait, Predicate<Item> receiver) {
    Position at = requireNonNull(position);
    // After a failure it is nowhere, and has to seek.
    position = null;
    if (!fetched.hasNext()) {
      fetched = consumer.poll(wait).iterator();
    }
    boolean wanted = true;
    while (wanted && fetched.hasNext()) {
      ConsumerRecord<byte[], byte[]> record = fetched.next();
      at = at.atLeast(record.partition(), record.offset() + 1);
      Item item = kafka.item(record);
      wanted = item == null || receiver.test(item);
    }
    position = fetched.hasNext() ? at : pastMarkers(at);
    return position;
  }

  @Override
  public void close() {
    // An interrupt has done its work by now, and would only keep the sockets open.
    boolean interrupted = Thread.interrupted();
    consumer.close();
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Transaction markers and aborted records take offsets too. */
  private Position pastMarkers(Position start) {
    Position at = start;
    for (TopicPartition each : consumer.assignment()) {
      try {
        at = at.atLeast(each.partition(), consumer.position(each, Duration.ZERO));
      } catch (TimeoutException e) {
        // The partition is changing its leader. Its markers are passed next time.
      }
    }
    return at;
  }
}
