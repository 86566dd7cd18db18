package io.github.jellykafka.benchmarks.kafka;

import io.github.jellykafka.benchmarks.data.Arrival;
import io.github.jellykafka.benchmarks.formats.Format;
import io.github.jellykafka.codec.RdfBatch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** A consumer that follows a topic of one partition from its start. */
public final class Tap implements AutoCloseable {
  private final KafkaConsumer<byte[], byte[]> consumer;

  public Tap(Testbed testbed, String topic) {
    consumer =
        new KafkaConsumer<>(
            testbed.settings(Map.of()), new ByteArrayDeserializer(), new ByteArrayDeserializer());
    TopicPartition partition = new TopicPartition(topic, 0);
    consumer.assign(List.of(partition));
    consumer.seek(partition, 0);
  }

  /** Hands records to a reader until what it returns adds up to the amount, and no more. */
  public void read(long amount, ToIntFunction<ConsumerRecord<byte[], byte[]>> reader) {
    long received = 0;
    while (received < amount) {
      var records = consumer.poll(Duration.ofMinutes(1));
      if (records.isEmpty()) {
        break;
      }
      for (ConsumerRecord<byte[], byte[]> record : records) {
        received += reader.applyAsInt(record);
      }
    }
    Arrival.checkCount("The topic", amount, received);
  }

  /** Requires the next records to hold what these do. */
  public void check(Object contender, Format.Reader reader, List<RdfBatch> sent) {
    List<byte[]> values = new ArrayList<>(sent.size());
    read(sent.size(), record -> values.add(record.value()) ? 1 : 0);
    Format.check(contender, reader, sent, values);
  }

  @Override
  public void close() {
    consumer.close(CloseOptions.timeout(Duration.ZERO));
  }
}
