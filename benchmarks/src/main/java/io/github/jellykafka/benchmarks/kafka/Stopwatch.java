package io.github.jellykafka.benchmarks.kafka;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.producer.ProducerInterceptor;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.jspecify.annotations.Nullable;

/**
 * Times a Streams application from the first record that it processes until the broker has
 * acknowledged the last that it writes.
 */
public final class Stopwatch {
  static final String SETTING = "benchmark.stopwatch";

  private volatile long start;
  private volatile long acknowledgedAt;
  private volatile CountDownLatch outputs = new CountDownLatch(0);

  void expect(int outputRecords) {
    start = 0;
    outputs = new CountDownLatch(outputRecords);
  }

  void processing() {
    if (start == 0) {
      start = System.nanoTime();
    }
  }

  /** Waits for the expected records, and returns the nanoseconds. */
  long await() {
    try {
      if (!outputs.await(1, TimeUnit.MINUTES)) {
        throw new IllegalStateException(outputs.getCount() + " records were not written");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
    return acknowledgedAt - start;
  }

  /** Tells the stopwatch in the producer's settings of each acknowledgement. */
  public static final class Interceptor implements ProducerInterceptor<byte[], byte[]> {
    private Stopwatch stopwatch = new Stopwatch();

    @Override
    public void configure(Map<String, ?> settings) {
      stopwatch = (Stopwatch) requireNonNull(settings.get(SETTING));
    }

    @Override
    public ProducerRecord<byte[], byte[]> onSend(ProducerRecord<byte[], byte[]> record) {
      return record;
    }

    @Override
    public void onAcknowledgement(RecordMetadata metadata, @Nullable Exception failure) {
      if (failure == null) {
        if (stopwatch.outputs.getCount() == 1) {
          stopwatch.acknowledgedAt = System.nanoTime();
        }
        stopwatch.outputs.countDown();
      }
    }

    @Override
    public void close() {}
  }
}
