package io.github.jellykafka.cli.topic;

import static io.github.jellykafka.cli.io.Explanation.count;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.serde.JellySerializer;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** Sends batches without waiting for each, and fails as soon as any one has been refused. */
final class BatchSender implements AutoCloseable {
  private final String topic;
  private final byte @Nullable [] key;
  private final JellySerializer serializer;
  private final KafkaProducer<byte[], byte[]> producer;
  private final AtomicReference<Exception> failure = new AtomicReference<>();
  private final AtomicLong records = new AtomicLong();
  private final AtomicLong statements = new AtomicLong();

  BatchSender(Connection connection, String topic, @Nullable String key, int maxRecordBytes) {
    this.topic = topic;
    this.key = key == null ? null : key.getBytes(UTF_8);
    this.serializer = new JellySerializer(connection.settings());
    this.producer = connection.producer(maxRecordBytes);
  }

  int keyBytes() {
    return key == null ? 0 : key.length;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callback takes the outcome.
  void send(RdfBatch batch) {
    checkFailure();
    int size = batch.size();
    producer.send(
        new ProducerRecord<>(topic, key, serializer.serialize(topic, batch)),
        (metadata, refusal) -> {
          if (refusal == null) {
            records.incrementAndGet();
            statements.addAndGet(size);
          } else {
            failure.compareAndSet(null, refusal);
          }
        });
  }

  /** What the cluster has acknowledged. */
  String summary() {
    return "Sent %s in %s to %s."
        .formatted(count(statements.get(), "statement"), count(records.get(), "record"), topic);
  }

  /** Waits for every acknowledgement. */
  @Override
  public void close() {
    producer.close();
    serializer.close();
    checkFailure();
  }

  private void checkFailure() {
    Exception refusal = failure.get();
    if (refusal != null) {
      throw new KafkaException("A record for " + topic + " was not accepted:", refusal);
    }
  }
}
