package io.github.jellykafka.it.tables;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordInfo;
import io.github.jellykafka.codec.internal.records.RecordKind;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.it.Topics;
import io.github.jellykafka.serde.JellyConfig;
import io.github.jellykafka.serde.JellyDeserializer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;

/** A data topic, its tables topic, and the settings that their writers and readers use. */
record Channel(Topics topics, String data, String tables, Map<String, Object> settings) {
  static Channel create(int partitions) {
    return create(Topics.shared(), partitions, Map.of());
  }

  /** Creates the data topic only: the tables topic is the writer's to create. */
  static Channel create(Topics topics, int partitions, Map<String, String> configs) {
    String data = topics.create("readings", partitions, configs);
    String tables = data + "-tables";
    return new Channel(
        topics, data, tables, topics.settings(Map.of(JellyConfig.TABLES_TOPIC, tables)));
  }

  Channel with(Map<String, ?> more) {
    Map<String, Object> all = new HashMap<>(settings);
    all.putAll(more);
    return new Channel(topics, data, tables, all);
  }

  TopicPartition partition(int number) {
    return new TopicPartition(data, number);
  }

  /** A plain consumer, with a deserializer that has seen nothing yet. */
  KafkaConsumer<byte[], RdfBatch> consumer() {
    return topics.consumer(new JellyDeserializer(settings), settings);
  }

  /** The committed records, undecoded. */
  List<ConsumerRecord<byte[], byte[]>> log() {
    return topics.read(data);
  }

  List<RecordKind> kinds() {
    return log().stream().map(Channel::kindOf).toList();
  }

  long firstDependentOffset() {
    return log().stream()
        .filter(record -> kindOf(record) == RecordKind.DEPENDENT)
        .findFirst()
        .orElseThrow()
        .offset();
  }

  /** The ids that a new reader gets from the whole topic, each record checked. */
  List<Long> readAll() {
    return topics.read(data, new JellyDeserializer(settings)).stream()
        .map(Readings::check)
        .toList();
  }

  /** Asserts that no key frame is left to help, and that a new reader still gets these records. */
  void assertReadsByFetching(List<Long> ids) {
    assertThat(kinds()).contains(RecordKind.DEPENDENT).doesNotContain(RecordKind.KEY_FRAME);
    assertThat(readAll()).isEqualTo(ids);
  }

  /** Runs an admin request to its end. */
  <T> T admin(Function<Admin, Future<T>> request) {
    try (Admin admin = topics.broker().admin()) {
      return request.apply(admin).get();
    } catch (ExecutionException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  void configure(ConfigResource.Type type, String name, String setting, String value) {
    AlterConfigOp set =
        new AlterConfigOp(new ConfigEntry(setting, value), AlterConfigOp.OpType.SET);
    admin(
        admin ->
            admin
                .incrementalAlterConfigs(Map.of(new ConfigResource(type, name), List.of(set)))
                .all());
  }

  void deleteTables() {
    admin(admin -> admin.deleteTopics(List.of(tables)).all());
  }

  void setTablesPolicy(String policy) {
    configure(ConfigResource.Type.TOPIC, tables, "cleanup.policy", policy);
  }

  /** The keys that the tables topic has records for. */
  Set<String> storedSets() {
    return topics.read(tables).stream().map(set -> new String(set.key(), UTF_8)).collect(toSet());
  }

  /** Removes all that the tables topic holds, as retention would. Its policy must allow that. */
  void expireTables() {
    TopicPartition only = new TopicPartition(tables, 0);
    Cluster.await()
        .ignoreExceptions()
        .untilAsserted(
            () ->
                admin(a -> a.deleteRecords(Map.of(only, RecordsToDelete.beforeOffset(-1))).all()));
  }

  /** Removes partition 0 up to its first dependent frame, and returns the ids that are left. */
  List<Long> deleteKeyFrame() {
    RecordsToDelete before = RecordsToDelete.beforeOffset(firstDependentOffset());
    admin(admin -> admin.deleteRecords(Map.of(partition(0), before)).all());
    return log().stream().map(Readings::idOf).toList();
  }

  static RecordKind kindOf(ConsumerRecord<?, byte[]> record) {
    return RecordInfo.of(record.value()).kind();
  }

  /** Polls until the consumer has given this many records, and checks each. */
  static List<Long> take(KafkaConsumer<byte[], RdfBatch> consumer, int count) {
    List<Long> ids = new ArrayList<>();
    until(
        () -> {
          consumer.poll(Duration.ofMillis(50)).forEach(record -> ids.add(Readings.check(record)));
          return ids.size() >= count;
        });
    return ids;
  }

  /** Repeats a step that does some work itself, and so needs next to no pause. */
  static void until(Callable<Boolean> step) {
    Cluster.await().pollInterval(Duration.ofMillis(5)).until(step);
  }
}
