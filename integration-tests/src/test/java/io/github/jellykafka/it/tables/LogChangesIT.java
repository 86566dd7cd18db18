package io.github.jellykafka.it.tables;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jellykafka.codec.internal.records.RecordKind;
import io.github.jellykafka.codec.internal.tables.TableReference;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.it.Topics;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

/** Brokers remove records and mirrors move them. What is left still decodes. */
class LogChangesIT {
  private static final Map<String, String> COMPACTED =
      Map.of("cleanup.policy", "compact", "segment.ms", "100", "min.cleanable.dirty.ratio", "0");

  @Test
  void deleteRecordsRemovesTheKeyFrame() throws Exception {
    Channel channel = Channel.create(1);
    try (Writer writer = new Writer(channel)) {
      writer.learn(0, 0);
      writer.send(0, 0, 50);
      List<Long> written = writer.acknowledged();

      channel.deleteKeyFrame();

      channel.assertReadsByFetching(last(51, written));
    }
  }

  @Test
  void retentionRemovesTheKeyFrame() throws Exception {
    Map<String, String> configs = Map.of("retention.ms", "3600000", "segment.ms", "3600000");
    Channel channel = Channel.create(Topics.shared(), 1, configs);
    try (Writer writer = new Writer(channel)) {
      Writer.Envelope today = writer.envelope;
      long yesterday = System.currentTimeMillis() - Duration.ofDays(1).toMillis();
      writer.envelope =
          (to, value, kind) -> new ProducerRecord<>(to.topic(), 0, yesterday, null, value);
      writer.learn(0, 0);
      writer.envelope = today;
      writer.send(0, 0, 50);
      List<Long> written = writer.acknowledged();

      Cluster.await().until(() -> channel.log().size() == 50);

      channel.assertReadsByFetching(last(50, written));
    }
  }

  @Test
  void theDataTopicIsCompacted() throws Exception {
    Channel channel = Channel.create(Topics.shared(), 1, COMPACTED);
    try (Writer writer = new Writer(channel)) {
      writer.envelope =
          (to, value, kind) ->
              new ProducerRecord<>(to.topic(), new byte[] {(byte) (writer.attempts() % 20)}, value);
      writer.learn(0, 0);
      writer.send(0, 0, 40);

      // The cleaner leaves the newest segment alone, so records must keep coming.
      Cluster.await()
          .until(
              () -> {
                writer.send(0, 0);
                return channel.kinds().stream().allMatch(RecordKind.DEPENDENT::equals);
              });

      List<Long> written = writer.acknowledged();
      assertThat(channel.readAll()).isSubsetOf(written).containsAll(last(20, written));
      assertThat(channel.kinds()).containsOnly(RecordKind.DEPENDENT);
    }
  }

  @Test
  void theTablesTopicIsCompacted() throws Exception {
    Channel channel = Channel.create(2);
    channel.topics().createNamed(channel.tables(), 1, COMPACTED);
    try (Writer first = new Writer(channel);
        Writer second = new Writer(channel)) {
      TableReference earlier = first.learn(0, 0);
      TableReference later = second.learn(1, 0);
      assertEquals(earlier.hash(), later.hash());
      assertThat(later.offset()).isGreaterThan(earlier.offset());

      Cluster.await()
          .until(
              () -> {
                channel.topics().send(List.of(keyed(channel.tables(), "roll", new byte[0])));
                return channel.topics().read(channel.tables()).get(0).offset() > earlier.offset();
              });

      try (var consumer = channel.consumer()) {
        consumer.assign(List.of(channel.partition(0)));
        consumer.seek(channel.partition(0), first.attempts() - 1L);
        assertEquals(last(1, first.acknowledged()), Channel.take(consumer, 1));
      }
    }
  }

  /** The stated offset holds other tables in the copy, and a forgery has the right key. */
  @Test
  void recordsAndTablesAreCopiedToOtherOffsetsAndTheTablesArriveLate() throws Exception {
    Channel original = Channel.create(1);
    Channel copy = Channel.create(1);
    Topics topics = copy.topics();
    try (Writer writer = new Writer(original)) {
      writer.learn(0, 0);
      writer.learn(0, 1);
      writer.send(0, 1, 50);
      writer.producer.flush();
    }
    List<ConsumerRecord<byte[], byte[]>> dependents =
        original.log().stream().filter(r -> Channel.kindOf(r) == RecordKind.DEPENDENT).toList();
    topics.send(
        dependents.stream()
            .map(r -> new ProducerRecord<>(copy.data(), 0, r.key(), r.value(), r.headers()))
            .toList());
    List<ConsumerRecord<byte[], byte[]>> tables = topics.read(original.tables());
    topics.createNamed(copy.tables(), 3, Map.of("cleanup.policy", "compact"));
    String firstKey = new String(tables.get(0).key(), UTF_8);
    topics.send(List.of(keyed(copy.tables(), firstKey, tables.get(1).value())));
    original.admin(admin -> admin.deleteTopics(List.of(original.data(), original.tables())).all());

    long fetches = Counters.reader("table-fetches-total");
    CompletableFuture<List<Long>> read = CompletableFuture.supplyAsync(copy::readAll);
    Cluster.await().until(() -> Counters.reader("table-fetches-total") > fetches);
    assertThat(read).isNotDone();
    topics.send(
        tables.stream()
            .map(r -> new ProducerRecord<>(copy.tables(), 2, r.key(), r.value()))
            .toList());

    assertEquals(dependents.stream().map(Readings::idOf).toList(), read.get());
  }

  private static ProducerRecord<byte[], byte[]> keyed(String topic, String key, byte[] value) {
    return new ProducerRecord<>(topic, 0, key.getBytes(UTF_8), value);
  }

  private static List<Long> last(int count, List<Long> ids) {
    return ids.subList(ids.size() - count, ids.size());
  }
}
