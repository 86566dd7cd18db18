package io.github.jellykafka.serde;

import static io.github.jellykafka.codec.internal.records.RecordKind.DEPENDENT;
import static io.github.jellykafka.codec.internal.records.RecordKind.KEY_FRAME;
import static io.github.jellykafka.codec.internal.records.RecordKind.STANDALONE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordInfo;
import io.github.jellykafka.codec.internal.records.RecordKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.SerializationException;
import org.junit.jupiter.api.Test;

/** When a writer learns, sends key frames and falls back, and what a reader needs. */
class SharedTablesTest {
  private final Rig rig = new Rig();
  private final JellySerializer writer = rig.writer();
  private int serial;

  @Test
  void aSteadyStreamSettlesOnOneSetWithKeyFramesAtIntervals() {
    List<byte[]> records = send(0, 0, 30_000);

    assertThat(rig.stored).hasSize(1);
    assertThat(changes(records)).startsWith(STANDALONE, KEY_FRAME, DEPENDENT, KEY_FRAME, DEPENDENT);
    assertThat(kinds(records)).filteredOn(KEY_FRAME::equals).hasSizeLessThan(40);
  }

  @Test
  void aReaderThatFollowsAPartitionNeedsNoFetch() {
    JellyDeserializer reader = rig.reader();
    for (int vocabulary = 0; vocabulary < 4; vocabulary++) {
      send(0, vocabulary, 3_000).forEach(record -> reader.deserialize("t", record));
    }

    assertThat(rig.stored).hasSizeGreaterThanOrEqualTo(4);
    assertThat(rig.fetches).hasValue(0);
  }

  @Test
  void tablesAreNotUsedBeforeTheyAreAcknowledged() {
    rig.slow = true;
    assertThat(kinds(send(0, 0, 2_000))).containsOnly(STANDALONE);
    assertThat(rig.waiting).hasSize(1);

    rig.acknowledge();

    assertThat(changes(send(0, 0, 10))).containsExactly(KEY_FRAME, DEPENDENT);
  }

  @Test
  void earlierTablesServeWhileNewOnesWait() {
    long first = hash(last(send(0, 0, 500)));
    rig.slow = true;

    assertThat(hash(last(send(0, 1, 3_000)))).isEqualTo(first);
    rig.acknowledge();
    assertThat(hash(last(send(0, 1, 2)))).isNotEqualTo(first);
  }

  @Test
  void aWriterWhoseConfirmationFailsGoesStandaloneUntilItSucceeds() {
    send(0, 0, 500);
    rig.stored.clear();
    rig.down = true;
    rig.millis += Duration.ofMinutes(6).toMillis();
    assertThat(kinds(send(0, 0, 100))).containsOnly(STANDALONE);

    rig.down = false;
    rig.millis += Duration.ofMinutes(1).toMillis();

    assertThat(changes(send(0, 0, 10))).containsExactly(KEY_FRAME, DEPENDENT);
    assertThat(rig.stored).hasSize(1);
  }

  @Test
  void tablesUnconfirmedForLongAreNotUsed() {
    send(0, 0, 500);
    rig.slow = true;
    rig.millis += Duration.ofMinutes(16).toMillis();

    assertThat(kinds(send(0, 0, 10))).containsOnly(STANDALONE);
  }

  @Test
  void aStandaloneFrameIsFollowedByAKeyFrame() {
    send(0, 0, 500);
    Node literal = NodeFactory.createLiteralString("generalized");
    RdfBatch rows = RdfBatch.of(List.of(Quad.create(null, literal, literal, literal)));

    assertThat(kind(writer.serialize(new TopicPartition("t", 0), rows))).isEqualTo(STANDALONE);
    assertThat(changes(send(0, 0, 3))).containsExactly(KEY_FRAME, DEPENDENT);
  }

  @Test
  void partitionsShareASetOnlyIfTheyShareAVocabulary() {
    long[] hashes = new long[3];
    for (int round = 0; round < 300; round++) {
      for (int partition = 0; partition < 3; partition++) {
        byte[] record = last(send(partition, partition / 2, 100));
        hashes[partition] = kind(record) == STANDALONE ? 0 : hash(record);
      }
    }

    assertThat(hashes[0]).isEqualTo(hashes[1]).isNotEqualTo(hashes[2]).isNotZero();
    assertThat(rig.stored).hasSize(2);
  }

  @Test
  void aThousandPartitionsEachGetAKeyFrameOfTheOneSet() {
    List<List<byte[]>> partitions = new ArrayList<>();
    IntStream.range(0, 1_000).forEach(unused -> partitions.add(new ArrayList<>()));
    for (int i = 0; i < 20_000; i++) {
      partitions.get(i % 1_000).addAll(send(i % 1_000, 0, 1));
    }

    assertThat(rig.stored).hasSize(1);
    assertThat(partitions)
        .allSatisfy(
            records ->
                assertThat(changes(records)).containsExactly(STANDALONE, KEY_FRAME, DEPENDENT));
  }

  @Test
  void manyVocabulariesSettleOnABoundedNumberOfSets() {
    int stored = 0;
    for (int round = 0; round < 30; round++) {
      stored = round == 20 ? rig.stored.size() : stored;
      for (int partition = 0; partition < 12; partition++) {
        send(partition, partition, 200);
      }
    }

    assertThat(rig.stored).hasSize(stored);
    assertThat(IntStream.range(0, 12).mapToLong(p -> hash(last(send(p, p, 1)))).distinct())
        .hasSizeBetween(2, Vocabularies.MOST);
  }

  @Test
  void topicsBeyondTheBoundStillDecode() {
    JellyDeserializer reader = rig.reader();
    for (int i = 0; i < 30_000; i++) {
      RdfBatch batch = Readings.of(0, i, 10);
      String topic = "t" + i / 100 % (2 * WriterState.TOPICS);
      assertThat(reader.deserialize(topic, writer.serialize(topic, batch))).isEqualTo(batch);
    }
  }

  @Test
  void oneTopicsIrisNeverReachAnothersRecords() {
    send(0, 7, 1_000);
    for (int i = 0; i < 1_000; i++) {
      byte[] record = writer.serialize("other", Readings.of(8, i, 10));
      assertThat(new String(record, ISO_8859_1)).doesNotContain("plant7");
    }
  }

  @Test
  void aKeyFrameThatTheTopicWouldRejectIsNotSent() {
    rig.recordBytes = 900;

    List<byte[]> records = send(0, 0, 500);

    assertThat(changes(records)).containsExactly(STANDALONE, DEPENDENT);
    assertThat(rig.reader().deserialize("t", last(records))).isEqualTo(Readings.of(0, 499, 10));
  }

  @Test
  void dataWithNothingToShareCostsAtMostTwoPercentMore() {
    Random random = new Random(5);
    IntFunction<Node> iri =
        unused ->
            NodeFactory.createURI(
                "https://%x.example/%x".formatted(random.nextLong(), random.nextLong()));
    for (int size : new int[] {1, 10, 100}) {
      // Tables that were learned for other data must not make it worse either.
      send(0, 0, 200);
      long shared = -rig.stored.values().stream().mapToLong(tables -> tables.length).sum();
      long standalone = 0;
      for (int i = 0; i < 10_000 / size; i++) {
        RdfBatch batch =
            RdfBatch.of(
                IntStream.range(0, size)
                    .mapToObj(n -> Quad.create(null, iri.apply(n), iri.apply(n), iri.apply(n)))
                    .toList());
        shared += writer.serialize(new TopicPartition("t", 0), batch).length;
        standalone += writer.serializeStandalone(batch).length;
      }
      shared += rig.stored.values().stream().mapToLong(tables -> tables.length).sum();
      assertThat((double) shared / standalone).isLessThanOrEqualTo(1.02);
    }
  }

  @Test
  void manyThreadsShareOnePartition() {
    JellyDeserializer reader = rig.reader();
    long dependent =
        IntStream.range(0, 40_000)
            .parallel()
            .filter(
                i -> {
                  RdfBatch batch = Readings.of(i / 5_000, i, 10);
                  byte[] record = writer.serialize(new TopicPartition("t", 0), batch);
                  assertThat(reader.deserialize("t", record)).isEqualTo(batch);
                  return kind(record) == DEPENDENT;
                })
            .count();

    assertThat(dependent).isGreaterThan(30_000);
  }

  @Test
  void aReaderWithoutTheSettingFailsOnTheFirstKeyFrame() {
    byte[] key = firstKeyFrame();

    assertThatThrownBy(() -> new JellyDeserializer().deserialize("t", key))
        .isInstanceOf(TablesUnavailableException.class)
        .hasMessageContaining(JellyConfig.TABLES_TOPIC);
  }

  @Test
  void aKeyFrameWithAlteredEntriesIsNotTrusted() {
    byte[] altered =
        new String(firstKeyFrame(), ISO_8859_1)
            .replace("hasProperty", "hasPropertx")
            .getBytes(ISO_8859_1);
    JellyDeserializer reader = rig.reader();

    assertThatThrownBy(() -> reader.deserialize("t", altered))
        .isInstanceOf(SerializationException.class)
        .hasMessageContaining("hash");
    assertThat(reader.deserialize("t", last(send(0, 0, 1)))).isEqualTo(Readings.of(0, 500, 10));
  }

  @Test
  void missingTablesDoNotLookLikeABadRecord() {
    byte[] record = last(send(0, 0, 500));
    Map<Long, byte[]> tables = Map.copyOf(rig.stored);
    rig.stored.clear();
    JellyDeserializer reader = rig.reader();

    assertThatThrownBy(() -> reader.deserialize("t", record))
        .isInstanceOf(TablesUnavailableException.class)
        .isNotInstanceOf(SerializationException.class)
        .hasMessageContaining(RecordInfo.of(record).reference().key());
    rig.stored.putAll(tables);
    assertThat(reader.deserialize("t", record)).isEqualTo(Readings.of(0, 499, 10));
  }

  private byte[] firstKeyFrame() {
    return send(0, 0, 500).stream().filter(r -> kind(r) == KEY_FRAME).findFirst().orElseThrow();
  }

  private List<byte[]> send(int partition, int vocabulary, int records) {
    List<byte[]> sent = new ArrayList<>();
    for (int i = 0; i < records; i++) {
      sent.add(
          writer.serialize(
              new TopicPartition("t", partition), Readings.of(vocabulary, serial++, 10)));
    }
    return sent;
  }

  private static byte[] last(List<byte[]> records) {
    return records.get(records.size() - 1);
  }

  private static long hash(byte[] record) {
    return RecordInfo.of(record).reference().hash();
  }

  private static RecordKind kind(byte[] record) {
    return RecordInfo.of(record).kind();
  }

  private static List<RecordKind> kinds(List<byte[]> records) {
    return records.stream().map(SharedTablesTest::kind).toList();
  }

  /** The kinds, with each run given once. */
  private static List<RecordKind> changes(List<byte[]> records) {
    List<RecordKind> all = kinds(records);
    return IntStream.range(0, all.size())
        .filter(i -> i == 0 || all.get(i) != all.get(i - 1))
        .mapToObj(all::get)
        .toList();
  }
}
