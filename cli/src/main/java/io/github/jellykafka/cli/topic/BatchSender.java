package io.github.jellykafka.cli.topic;

import static io.github.jellykafka.cli.io.Explanation.count;

import io.github.jellykafka.connect.source.Piece;
import io.github.jellykafka.serde.JellySerializer;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.KafkaException;

/** Sends batches without waiting for each, and fails as soon as any one has been refused. */
final class BatchSender implements AutoCloseable {
  private final String topic;
  private final JellySerializer serializer;
  private final KafkaProducer<byte[], byte[]> producer;
  private final AtomicReference<Exception> failure = new AtomicReference<>();
  private final AtomicLong records = new AtomicLong();
  private final AtomicLong statements = new AtomicLong();

  BatchSender(Connection connection, String topic, int maxRecordBytes) {
    this.topic = topic;
    this.serializer = new JellySerializer(connection.settings());
    this.producer = connection.producer(maxRecordBytes);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callback takes the outcome.
  void send(Piece piece) {
    checkFailure();
    int size = piece.batch().size();
    producer.send(
        piece.toProducerRecord(topic, serializer),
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
