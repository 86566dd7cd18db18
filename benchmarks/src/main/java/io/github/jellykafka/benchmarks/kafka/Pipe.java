package io.github.jellykafka.benchmarks.kafka;

import io.github.jellykafka.benchmarks.data.Arrival;
import io.github.jellykafka.benchmarks.formats.Contender;
import io.github.jellykafka.benchmarks.formats.Format;
import io.github.jellykafka.codec.RdfBatch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.jena.sparql.core.Quad;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** A producer, a topic and a consumer, through which the contenders take turns to send. */
public final class Pipe implements AutoCloseable {
  static final int BATCH_BYTES = 256 << 10;

  /** Producer settings for throughput: the batching of the workers in {@code config/}. */
  public static final Map<String, Object> BULK = Map.of("batch.size", BATCH_BYTES, "linger.ms", 10);

  private final Testbed testbed;
  private final String topic;
  private final List<Header> headers;
  private final KafkaProducer<byte[], byte[]> producer;
  private final ExecutorService sender = Executors.newSingleThreadExecutor();
  private final Tap consumer;
  private @Nullable Tap checker;

  /** Opens a new topic. Every record gets these headers. */
  public Pipe(Testbed testbed, Map<String, Object> producerSettings, List<Header> headers) {
    this.testbed = testbed;
    this.topic = testbed.newTopic();
    this.headers = headers;
    producer = testbed.producer(producerSettings);
    consumer = new Tap(testbed, topic);
  }

  /**
   * Encodes and sends on one thread while another fetches and decodes. Returns the nanoseconds
   * until the last statement was built. All are then fetched again, and compared.
   */
  public long carry(Lane<?> lane, List<RdfBatch> records) {
    return carry(lane, records, records);
  }

  /** The same, with another copy of the records to compare with, so that these make no nodes. */
  long carry(Lane<?> lane, List<RdfBatch> records, List<RdfBatch> expected) {
    long statements = Arrival.statements(records);
    long start = System.nanoTime();
    CompletableFuture<Void> sending =
        CompletableFuture.runAsync(() -> send(lane.writer(), records), sender);
    long nanos;
    try {
      consumer.read(statements, lane.receiver());
      nanos = System.nanoTime() - start;
    } finally {
      sending.join();
    }
    if (checker == null) {
      checker = new Tap(testbed, topic);
    }
    checker.check(lane.contender(), lane.checker(), expected);
    return nanos;
  }

  /** The nanoseconds from before one record is encoded until it has been fetched and decoded. */
  long ping(Contender contender, Format.Writer writer, Format.Reader reader, RdfBatch batch) {
    List<Quad> arrived = new ArrayList<>(batch.size());
    long start = System.nanoTime();
    send(writer.write(batch));
    consumer.read(1, record -> arrived.addAll(reader.read(record.value())) ? 1 : 0);
    long nanos = System.nanoTime() - start;
    Arrival.check(contender, batch.quads(), arrived);
    return nanos;
  }

  private void send(Format.Writer writer, List<RdfBatch> records) {
    records.forEach(batch -> send(writer.write(batch)));
    producer.flush();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The consumer misses a record that was not sent.
  private void send(byte[] value) {
    producer.send(new ProducerRecord<byte[], byte[]>(topic, 0, null, null, value, headers));
  }

  @Override
  public void close() {
    sender.shutdown();
    producer.close(Duration.ZERO);
    consumer.close();
    if (checker != null) {
      checker.close();
    }
    testbed.delete(topic);
  }
}
