package io.github.jellykafka.cli.topic;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.function.IOConsumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** Reads the committed records of partitions, in the order of each, without joining a group. */
final class TopicScan implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(500);

  private final KafkaConsumer<byte[], byte[]> consumer;

  /** Starts at the first record of each of these partitions. */
  TopicScan(Connection connection, List<TopicPartition> partitions) {
    consumer = connection.consumer();
    consumer.assign(partitions);
    consumer.seekToBeginning(partitions);
  }

  void seek(Map<TopicPartition, Long> offsets) {
    offsets.forEach(consumer::seek);
  }

  /** Reads up to the end that each partition has now. */
  void readToEnd(IOConsumer<ConsumerRecord<byte[], byte[]>> reader) throws IOException {
    Map<TopicPartition, Long> ends = new HashMap<>(consumer.endOffsets(consumer.assignment()));
    while (true) {
      List<TopicPartition> done =
          ends.entrySet().stream()
              .filter(end -> consumer.position(end.getKey()) >= end.getValue())
              .map(Map.Entry::getKey)
              .toList();
      consumer.pause(done);
      done.forEach(ends::remove);
      if (ends.isEmpty()) {
        return;
      }
      ConsumerRecords<byte[], byte[]> records = consumer.poll(POLL);
      if (records.isEmpty()) {
        // Polling alone would wait for ever for a cluster that has gone. This times out.
        consumer.endOffsets(ends.keySet());
      }
      for (Map.Entry<TopicPartition, Long> end : ends.entrySet()) {
        for (ConsumerRecord<byte[], byte[]> record : records.records(end.getKey())) {
          if (record.offset() < end.getValue()) {
            reader.accept(record);
          }
        }
      }
    }
  }

  /** Reads until the reader throws or the process ends. */
  void follow(IOConsumer<ConsumerRecord<byte[], byte[]>> reader) throws IOException {
    while (true) {
      for (ConsumerRecord<byte[], byte[]> record : consumer.poll(POLL)) {
        reader.accept(record);
      }
    }
  }

  @Override
  public void close() {
    consumer.close();
  }
}
