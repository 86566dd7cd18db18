package io.github.jellykafka.serde;

import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.internal.frames.StreamDecoder;
import io.github.jellykafka.codec.internal.tables.SharedTables;
import io.github.jellykafka.codec.internal.tables.TableReference;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/** Tables in a compacted topic, keyed by their hash. Writers use its partition 0. */
final class KafkaTableStore implements TableStore {
  private static final Duration POLL = Duration.ofMillis(100);
  private static final int WAITING_STORES = WriterState.TOPICS * Vocabularies.MOST;

  private final String topic;
  private final TableClients clients;

  KafkaTableStore(String topic, TableClients clients) {
    this.topic = topic;
    this.clients = clients;
  }

  @Override
  public String name() {
    return topic;
  }

  @Override
  public Log open(String dataTopic) {
    return clients.withAdmin(admin -> new TablesTopic(admin, topic).open(dataTopic));
  }

  @Override
  public void compact() {
    clients.withAdmin(admin -> new TablesTopic(admin, topic).compact());
  }

  @Override
  public Map<Long, Long> append(Map<Long, byte[]> sets) {
    return clients.withProducer(
        producer -> {
          Map<Long, Long> offsets = new HashMap<>();
          sets.forEach(
              (hash, tables) -> {
                var record = new ProducerRecord<>(topic, 0, TableReference.key(hash), tables);
                offsets.put(hash, TableClients.await(producer.send(record)).offset());
              });
          return offsets;
        });
  }

  @Override
  public @Nullable SharedTables find(TableReference reference, Duration timeout) {
    Instant deadline = Instant.now().plus(timeout);
    return clients.withConsumer(
        consumer -> {
          ConsumerRecord<String, byte[]> record = search(consumer, reference, deadline);
          return record == null ? null : StreamDecoder.readTables(record.value());
        });
  }

  /** One daemon thread that ends when it is idle. */
  @Override
  public Executor newExecutor() {
    return new ThreadPoolExecutor(
        0,
        1,
        1,
        TimeUnit.SECONDS,
        new ArrayBlockingQueue<>(WAITING_STORES),
        task -> {
          Thread thread = new Thread(task, "jelly-tables-" + topic);
          thread.setDaemon(true);
          return thread;
        });
  }

  @Override
  public void schedule(Duration delay, Runnable task) {
    CompletableFuture.delayedExecutor(delay.toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
        .execute(task);
  }

  @Override
  public long locate(TableReference reference) {
    Instant deadline = Instant.now().plus(TableClients.TIMEOUT);
    try {
      return clients.withConsumer(
          consumer -> {
            ConsumerRecord<String, byte[]> record = search(consumer, reference, deadline);
            return record == null || record.partition() != 0 ? -1 : record.offset();
          });
    } catch (AuthorizationException | UnknownTopicOrPartitionException e) {
      return -1;
    }
  }

  /** Looks at the offset; then everywhere, since compaction and mirrors move records. */
  private @Nullable ConsumerRecord<String, byte[]> search(
      Consumer<String, byte[]> consumer, TableReference reference, Instant deadline) {
    List<TopicPartition> partitions =
        consumer.partitionsFor(topic, left(deadline)).stream()
            .map(info -> new TopicPartition(topic, info.partition()))
            .toList();
    if (partitions.isEmpty()) {
      throw new UnknownTopicOrPartitionException("the topic does not exist");
    }
    Map<TopicPartition, Long> ends = consumer.endOffsets(partitions, left(deadline));
    TopicPartition first = new TopicPartition(topic, 0);
    if (reference.offset() >= 0 && reference.offset() < ends.getOrDefault(first, 0L)) {
      consumer.assign(List.of(first));
      consumer.seek(first, reference.offset());
      ConsumerRecord<String, byte[]> record =
          read(consumer, Map.of(first, reference.offset() + 1), reference, deadline);
      if (record != null) {
        return record;
      }
    }
    consumer.assign(partitions);
    consumer.seekToBeginning(partitions);
    return read(consumer, ends, reference, deadline);
  }

  private static @Nullable ConsumerRecord<String, byte[]> read(
      Consumer<String, byte[]> consumer,
      Map<TopicPartition, Long> ends,
      TableReference reference,
      Instant deadline) {
    String key = reference.key();
    while (ends.entrySet().stream()
        .anyMatch(end -> consumer.position(end.getKey(), left(deadline)) < end.getValue())) {
      for (ConsumerRecord<String, byte[]> record : consumer.poll(POLL)) {
        if (key.equals(record.key()) && holds(record.value(), reference)) {
          return record;
        }
      }
    }
    return null;
  }

  /** Anyone can write any key, so only the hash of the value counts. */
  private static boolean holds(byte @Nullable [] value, TableReference reference) {
    try {
      return value != null && StreamDecoder.readTables(value).hash() == reference.hash();
    } catch (JellyException e) {
      return false;
    }
  }

  private static Duration left(Instant deadline) {
    Duration left = Duration.between(Instant.now(), deadline);
    if (left.isNegative()) {
      throw new TimeoutException("the brokers did not answer in time");
    }
    return left;
  }
}
