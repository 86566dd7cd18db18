package io.github.jellykafka.it.tables;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.codec.internal.records.RecordInfo;
import io.github.jellykafka.codec.internal.records.RecordKind;
import io.github.jellykafka.codec.internal.tables.TableReference;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.serde.JellySerializer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A plain producer that chooses partitions, and remembers what it has sent. */
final class Writer implements AutoCloseable {
  /** Makes the Kafka record for a value. Tests add keys, timestamps or headers here. */
  interface Envelope {
    ProducerRecord<byte[], byte[]> wrap(TopicPartition partition, byte[] value, RecordKind kind);
  }

  private static final int FIRST_SAMPLE_RECORDS = 60;

  final KafkaProducer<byte[], byte[]> producer;
  final JellySerializer serializer;
  Envelope envelope =
      (to, value, kind) -> new ProducerRecord<>(to.topic(), to.partition(), null, value);

  private final Channel channel;
  private final Map<Long, Future<RecordMetadata>> sent = new LinkedHashMap<>();
  private final Map<Integer, TableReference> lastTables = new HashMap<>();
  private boolean usedTables;

  Writer(Channel channel) {
    this.channel = channel;
    this.producer = channel.topics().producer(new ByteArraySerializer(), channel.settings());
    this.serializer = new JellySerializer(channel.settings());
  }

  RecordInfo send(int partition, int vocabulary) {
    long id = Readings.id(vocabulary, sent.size());
    TopicPartition to = channel.partition(partition);
    byte[] value = serializer.serialize(to, Readings.batch(id));
    RecordInfo info = RecordInfo.of(value);
    usedTables |= info.reference() != null;
    sent.put(id, producer.send(Readings.labelled(envelope.wrap(to, value, info.kind()), id)));
    return info;
  }

  List<RecordKind> send(int partition, int vocabulary, int count) {
    return Stream.generate(() -> send(partition, vocabulary).kind()).limit(count).toList();
  }

  /** Sends until a record depends on other tables than when this last returned. */
  TableReference learn(int partition, int vocabulary) {
    TableReference before = lastTables.get(partition);
    sendUntil(
        partition,
        vocabulary,
        info -> {
          lastTables.put(partition, info.reference());
          return info.kind() == RecordKind.DEPENDENT
              && (before == null || before.hash() != info.reference().hash());
        });
    return lastTables.get(partition);
  }

  /**
   * Slows down while its first tables are being stored. On a slow machine it would otherwise send
   * enough to learn a second set, and tests could not count on one key frame.
   */
  void sendUntil(int partition, int vocabulary, Predicate<RecordInfo> done) {
    BooleanSupplier waiting = () -> !usedTables && sent.size() > FIRST_SAMPLE_RECORDS;
    Cluster.await()
        .pollInterval((count, last) -> Duration.ofMillis(waiting.getAsBoolean() ? 100 : 1))
        .until(() -> done.test(send(partition, vocabulary)));
    producer.flush();
  }

  /** The ids of the records that the broker took. Any other must have been too large. */
  List<Long> acknowledged() throws InterruptedException {
    producer.flush();
    List<Long> ids = new ArrayList<>();
    for (Map.Entry<Long, Future<RecordMetadata>> send : sent.entrySet()) {
      try {
        send.getValue().get();
        ids.add(send.getKey());
      } catch (ExecutionException e) {
        assertThat(e).hasCauseInstanceOf(RecordTooLargeException.class);
      }
    }
    return ids;
  }

  int attempts() {
    return sent.size();
  }

  @Override
  public void close() {
    producer.close();
    serializer.close();
  }
}
