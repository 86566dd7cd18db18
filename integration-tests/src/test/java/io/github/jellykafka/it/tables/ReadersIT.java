package io.github.jellykafka.it.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordKind;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.serde.JellyConfig;
import io.github.jellykafka.serde.JellyDeserializer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.KafkaShareConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Wherever a reader starts, and whoever read the records before, it gets what was written. */
class ReadersIT {
  @Test
  void startsAndSeeksAtAnyOffset() throws Exception {
    Channel channel = Channel.create(1).with(Map.of("max.poll.records", "3"));
    List<Long> written;
    try (Writer writer = new Writer(channel)) {
      for (int vocabulary = 0; vocabulary < 3; vocabulary++) {
        writer.learn(0, vocabulary);
        writer.send(0, vocabulary, 50);
      }
      written = writer.acknowledged();
    }
    List<RecordKind> kinds = channel.kinds();
    assertThat(Collections.frequency(kinds, RecordKind.KEY_FRAME)).isGreaterThanOrEqualTo(3);

    for (int offset = 1; offset < kinds.size(); offset++) {
      if (kinds.get(offset) != kinds.get(offset - 1) || offset == kinds.size() - 1) {
        try (var cold = channel.consumer()) {
          assertEquals(written.get(offset), readAt(cold, channel, offset));
        }
      }
    }
    try (var consumer = channel.with(Map.of("fetch.max.wait.ms", "1")).consumer()) {
      for (int offset : new Random(1).ints(100, 0, written.size()).toArray()) {
        assertEquals(written.get(offset), readAt(consumer, channel, offset));
      }
    }
    List<ConsumerRecord<byte[], byte[]>> backwards = new ArrayList<>(channel.log());
    Collections.reverse(backwards);
    JellyDeserializer deserializer = new JellyDeserializer(channel.settings());
    for (ConsumerRecord<byte[], byte[]> record : backwards) {
      assertEquals(
          Readings.batch(written.get((int) record.offset())),
          deserializer.deserialize(channel.data(), record.value()));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"classic", "consumer"})
  void takesOverPartitionsInARebalance(String protocol) throws Exception {
    Map<String, String> group = new HashMap<>();
    group.put("group.id", Cluster.unique("readers"));
    group.put("group.protocol", protocol);
    group.put("enable.auto.commit", "false");
    if (protocol.equals("classic")) {
      group.put("heartbeat.interval.ms", "200");
    }
    Channel channel = Channel.create(2);
    Channel members = channel.with(group);
    List<Long> read = new ArrayList<>();
    try (Writer writer = new Writer(channel);
        var first = members.consumer();
        var second = members.consumer()) {
      writer.learn(0, 0);
      writer.learn(1, 1);
      first.subscribe(List.of(channel.data()));
      read.addAll(Channel.take(first, writer.attempts()));
      first.commitSync();

      second.subscribe(List.of(channel.data()));
      Channel.until(
          () -> {
            assertThat(first.poll(Duration.ofMillis(20))).isEmpty();
            assertThat(second.poll(Duration.ofMillis(20))).isEmpty();
            return first.assignment().size() == 1 && second.assignment().size() == 1;
          });
      assertThat(writer.send(0, 0, 20)).containsOnly(RecordKind.DEPENDENT);
      assertThat(writer.send(1, 1, 20)).containsOnly(RecordKind.DEPENDENT);
      read.addAll(Channel.take(first, 20));
      read.addAll(Channel.take(second, 20));

      assertThat(read).containsExactlyInAnyOrderElementsOf(writer.acknowledged());
    }
  }

  @Test
  void membersOfAShareGroupEachGetPartOfAPartition() throws Exception {
    Channel channel = Channel.create(1);
    Map<String, Object> settings = shareGroup(channel);
    try (Writer writer = new Writer(channel);
        var first = new KafkaShareConsumer<byte[], RdfBatch>(settings);
        var second = new KafkaShareConsumer<byte[], RdfBatch>(settings)) {
      writer.learn(0, 0);
      channel.deleteKeyFrame();
      Map<KafkaShareConsumer<byte[], RdfBatch>, Set<Long>> read =
          Map.of(first, new HashSet<>(), second, new HashSet<>());
      read.keySet().forEach(member -> member.subscribe(List.of(channel.data())));
      Set<Long> all = new HashSet<>();
      Runnable poll =
          () ->
              read.forEach(
                  (member, ids) -> {
                    member.poll(Duration.ofMillis(50)).forEach(r -> ids.add(Readings.check(r)));
                    all.addAll(ids);
                  });

      Channel.until(
          () -> {
            writer.send(0, 0, 3);
            poll.run();
            return read.values().stream().noneMatch(Set::isEmpty);
          });
      writer.producer.flush();
      List<Long> written = channel.log().stream().map(Readings::idOf).toList();
      Channel.until(
          () -> {
            poll.run();
            return all.containsAll(written);
          });

      assertThat(channel.kinds()).startsWith(RecordKind.DEPENDENT);
      assertThat(writer.acknowledged()).containsAll(all);
    }
  }

  private static long readAt(
      KafkaConsumer<byte[], RdfBatch> consumer, Channel channel, int offset) {
    consumer.assign(List.of(channel.partition(0)));
    consumer.seek(channel.partition(0), offset);
    return Channel.take(consumer, 1).get(0);
  }

  @Test
  void aShareConsumerOutwaitsMissingTablesAndLosesNothing() throws Exception {
    Channel channel = Channel.create(1);
    String mirror = channel.tables() + "-mirror";
    Map<String, Object> settings =
        shareGroup(
            channel.with(Map.of(JellyConfig.TABLES_TOPIC, mirror, JellyConfig.FETCH_TIMEOUT, "1")));
    try (Writer writer = new Writer(channel);
        var consumer = new KafkaShareConsumer<byte[], RdfBatch>(settings)) {
      List<Long> written = Outages.writeDependentFrames(writer, channel);
      long failures = Counters.reader("table-fetch-failures-total");
      consumer.subscribe(List.of(channel.data()));
      Set<Long> read = new HashSet<>();
      CompletableFuture<Void> reading =
          CompletableFuture.runAsync(
              () ->
                  Channel.until(
                      () -> {
                        consumer
                            .poll(Duration.ofMillis(50))
                            .forEach(r -> read.add(Readings.check(r)));
                        return read.containsAll(written);
                      }));
      // More failures than the five deliveries after which the broker drops a record.
      Cluster.await().until(() -> Counters.reader("table-fetch-failures-total") > failures + 6);

      channel.topics().createNamed(mirror, 1, Map.of("cleanup.policy", "compact"));
      for (var tables : channel.topics().read(channel.tables())) {
        channel.topics().send(List.of(new ProducerRecord<>(mirror, tables.key(), tables.value())));
      }

      reading.get();
      assertThat(read).containsExactlyInAnyOrderElementsOf(written);
    }
  }

  @Test
  void aShareGroupsDeadLetterTopicKeepsARecordWhoseMembersWereAllStopped() throws Exception {
    Channel channel = Channel.create(1);
    Channel letters =
        new Channel(
            channel.topics(), "dlq." + channel.data(), channel.tables(), channel.settings());
    channel
        .topics()
        .createNamed(letters.data(), 1, Map.of("errors.deadletterqueue.group.enable", "true"));
    Map<String, Object> settings =
        shareGroup(
            channel.with(Map.of(JellyConfig.TABLES_TOPIC, "absent", JellyConfig.FETCH_TIMEOUT, 1)));
    Map.of(
            "share.delivery.count.limit", "2",
            "errors.deadletterqueue.topic.name", letters.data(),
            "errors.deadletterqueue.copy.record.enable", "true")
        .forEach(
            (name, value) ->
                channel.configure(
                    ConfigResource.Type.GROUP, (String) settings.get("group.id"), name, value));
    List<Long> written;
    try (Writer writer = new Writer(channel)) {
      writer.learn(0, 0);
      written = channel.deleteKeyFrame();
    }

    Channel.until(
        () -> {
          stopAMemberThatWaits(settings, channel, () -> !letters.log().isEmpty());
          return !letters.log().isEmpty();
        });

    assertThat(channel.topics().read(letters.data(), new JellyDeserializer(channel.settings())))
        .extracting(ConsumerRecord::value)
        .containsExactly(Readings.batch(written.get(0)));
  }

  /** Runs a member until it has failed to fetch tables, or need not run, and interrupts it. */
  private static void stopAMemberThatWaits(
      Map<String, Object> settings, Channel channel, Callable<Boolean> needless) throws Exception {
    long failures = Counters.reader("table-fetch-failures-total");
    try (var consumer = new KafkaShareConsumer<byte[], RdfBatch>(settings)) {
      consumer.subscribe(List.of(channel.data()));
      Thread member =
          new Thread(new FutureTask<>(() -> consumer.poll(Duration.ofMinutes(3)), null));
      member.start();
      Channel.until(
          () -> Counters.reader("table-fetch-failures-total") > failures || needless.call());
      member.interrupt();
      member.join();
    }
  }

  private static Map<String, Object> shareGroup(Channel channel) {
    String group = Cluster.unique("sharers");
    channel.configure(ConfigResource.Type.GROUP, group, "share.auto.offset.reset", "earliest");
    return channel
        .with(
            Map.of(
                "group.id",
                group,
                "max.poll.records",
                "10",
                "fetch.max.wait.ms",
                "20",
                "key.deserializer",
                ByteArrayDeserializer.class.getName(),
                "value.deserializer",
                JellyDeserializer.class.getName()))
        .settings();
  }
}
