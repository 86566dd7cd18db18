package io.github.jellykafka.streams;

import static io.github.jellykafka.streams.Driver.reading;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordInfo;
import io.github.jellykafka.codec.internal.records.RecordKind;
import io.github.jellykafka.serde.JellySerdes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.producer.internals.BuiltInPartitioner;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.serialization.Serializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.kstream.TimeWindowedSerializer;
import org.apache.kafka.streams.kstream.Windowed;
import org.apache.kafka.streams.kstream.internals.TimeWindow;
import org.apache.kafka.streams.processor.StreamPartitioner;
import org.apache.kafka.streams.test.TestRecord;
import org.junit.jupiter.api.Test;

class ProducedTest {
  private static final int PARTITIONS = 4;
  private static final Serializer<String> KEYS = new StringSerializer();

  private final HintedSerializer<RdfBatch> values =
      new HintedSerializer<>(JellySerdes.batch(Driver.settings(Map.of())));
  private final Map<Integer, List<RecordKind>> kinds = new HashMap<>();

  @Test
  void outputUsesSharedTablesAndKeepsTombstones() {
    try (Driver driver =
        new Driver(
            (builder, config) ->
                builder.<String, RdfBatch>stream("in")
                    .to(
                        "out",
                        JellyStreams.produced(Serdes.String(), JellySerdes.batch(config))))) {
      List<RdfBatch> sent = new ArrayList<>();
      for (int n = 0; n < 150; n++) {
        sent.add(n == 100 ? null : reading(n));
        driver.send("in", n % 2 == 0 ? "key" : null, sent.get(n));
      }
      List<byte[]> records = driver.records("out").stream().map(TestRecord::value).toList();
      assertThat(records.stream().map(driver::decode)).isEqualTo(sent);
      assertThat(RecordInfo.of(records.get(149)).kind()).isEqualTo(RecordKind.DEPENDENT);
    }
  }

  @Test
  void eachPartitionGetsAKeyFrameThoughTheProducerStillChooses() {
    var partitioner = new HintingPartitioner<>(KEYS, null, values);
    for (int n = 0; n < 300; n++) {
      RdfBatch batch = reading(n);
      String key = "key" + n;
      assertThat(choose(partitioner, key, batch)).isEmpty();
      write(BuiltInPartitioner.partitionForKey(KEYS.serialize("t", key), PARTITIONS), batch);
    }
    assertKeyFramesComeFirst(PARTITIONS);
  }

  @Test
  void theWindowsOfAKeyStayOnItsPartition() {
    var partitioner = new HintingPartitioner<>(new TimeWindowedSerializer<>(KEYS), null, values);
    for (int n = 0; n < 300; n++) {
      RdfBatch batch = reading(n);
      String key = "key" + n % 20;
      int partition = BuiltInPartitioner.partitionForKey(KEYS.serialize("t", key), PARTITIONS);
      assertThat(choose(partitioner, new Windowed<>(key, new TimeWindow(n, n + 1)), batch))
          .contains(Set.of(partition));
      write(partition, batch);
    }
    assertKeyFramesComeFirst(PARTITIONS);
  }

  @Test
  @SuppressWarnings("removal") // A lambda implements the older method.
  void aPartitionerOfTheApplicationMayChooseSeveral() {
    var partitioner =
        new HintingPartitioner<String, RdfBatch>(
            KEYS, (topic, key, value, count) -> Optional.of(Set.of(1, 3)), values);
    for (int n = 0; n < 150; n++) {
      RdfBatch batch = reading(n);
      choose(partitioner, "key", batch).orElseThrow().forEach(partition -> write(partition, batch));
    }
    assertKeyFramesComeFirst(2);
  }

  @Test
  void aHintThatWasLeftBehindIsNotUsedForAnotherRecord() {
    for (int n = 0; n < 150; n++) {
      RdfBatch batch = reading(n);
      values.expect("t", batch, Set.of(0));
      write(0, batch);
    }
    // Partition 0 is past its key frame, while any other state has yet to send one.
    RdfBatch batch = reading(150);
    values.expect("t", batch, Set.of(0));
    write(-1, reading(150));
    write(-1, batch);
    values.expect("other", batch, Set.of(0));
    write(-1, batch);
    values.expect("t", batch, Set.of(0));
    write(0, batch);
    assertThat(kinds.get(0)).endsWith(RecordKind.DEPENDENT);
    assertThat(kinds.get(-1)).startsWith(RecordKind.STANDALONE).contains(RecordKind.KEY_FRAME);
  }

  @Test
  void aKeyThatCannotBeSerializedIsLeftToTheProductionHandler() {
    Serializer<String> broken =
        (topic, key) -> {
          throw new IllegalStateException();
        };
    assertThat(choose(new HintingPartitioner<>(broken, null, values), "key", reading(0))).isEmpty();
  }

  private static <K> Optional<Set<Integer>> choose(
      StreamPartitioner<K, RdfBatch> partitioner, K key, RdfBatch batch) {
    return partitioner.partitions("t", key, batch, new RecordHeaders(), PARTITIONS);
  }

  private void write(int partition, RdfBatch batch) {
    kinds
        .computeIfAbsent(partition, unused -> new ArrayList<>())
        .add(RecordInfo.of(values.serialize("t", batch)).kind());
  }

  private void assertKeyFramesComeFirst(int partitions) {
    assertThat(kinds.values())
        .hasSize(partitions)
        .allSatisfy(
            inOrder ->
                assertThat(inOrder.stream().distinct())
                    .endsWith(RecordKind.KEY_FRAME, RecordKind.DEPENDENT));
  }
}
