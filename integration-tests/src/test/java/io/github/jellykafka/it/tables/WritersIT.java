package io.github.jellykafka.it.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jellykafka.cli.embedded.ChildJvm;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordInfo;
import io.github.jellykafka.codec.internal.records.RecordKind;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.it.Topics;
import io.github.jellykafka.serde.JellySerializer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever happens to a writer or to its other records, those that reached the log decode. */
class WritersIT {
  @Test
  void severalWritersAndThreadsShareOnePartition() throws Exception {
    Channel channel = Channel.create(1);
    List<KafkaProducer<byte[], RdfBatch>> producers =
        Stream.generate(() -> EndlessWriter.producer(channel.settings())).limit(3).toList();
    ExecutorService threads = Executors.newFixedThreadPool(9);
    AtomicLong numbers = new AtomicLong();
    Set<Long> written = ConcurrentHashMap.newKeySet();
    List<Callable<Object>> round = new ArrayList<>();
    for (int thread = 0; thread < 9; thread++) {
      int writer = thread % 3;
      round.add(
          () -> {
            Future<RecordMetadata> last = null;
            for (int i = 0; i < 30; i++) {
              long id = Readings.id(writer, numbers.getAndIncrement());
              last = producers.get(writer).send(EndlessWriter.record(channel.data(), id));
              written.add(id);
            }
            return last.get();
          });
    }
    try {
      Channel.until(
          () -> {
            for (Future<Object> result : threads.invokeAll(round)) {
              result.get();
            }
            return written.size() > 2_000 && tablesInUse(channel).size() >= 3;
          });
    } finally {
      threads.shutdown();
      producers.forEach(KafkaProducer::close);
    }

    assertThat(channel.readAll()).hasSameSizeAs(written).allMatch(written::remove);
  }

  @Test
  void aWriterIsKilled() throws Exception {
    Channel channel = Channel.create(1);
    String log;
    try (ChildJvm doomed =
        Cluster.newJvm(
            EndlessWriter.class,
            channel.topics().broker().bootstrapServers(),
            channel.data(),
            channel.tables())) {
      doomed.awaitReady(() -> tablesInUse(channel).size() >= 2);
      doomed.kill();
      log = doomed.log();
    }
    List<Long> successors;
    try (Writer successor = new Writer(channel)) {
      successor.learn(0, 1_000);
      successors = successor.acknowledged();
    }

    List<Long> read = new ArrayList<>(channel.readAll());

    assertThat(read).containsAll(successors);
    read.removeAll(new HashSet<>(successors));
    assertEquals(LongStream.range(0, read.size()).map(EndlessWriter::id).boxed().toList(), read);
    assertThat(log.lines().filter(line -> line.matches(EndlessWriter.ACKNOWLEDGED + "\\d+\\.")))
        .isNotEmpty()
        .allMatch(line -> read.contains(Long.parseLong(line.replaceAll("\\D", ""))));
  }

  /** The producer rejects 2 MB, and the broker 200 kB. */
  @ParameterizedTest
  @ValueSource(ints = {2_000_000, 200_000})
  void theKeyFrameIsRejectedAsTooLarge(int padding) throws Exception {
    Channel channel = Channel.create(Topics.shared(), 1, Map.of("max.message.bytes", "100000"));
    // Records go one by one, or the producer would split and retry the rejected one's batch.
    try (Writer writer = new Writer(channel.with(Map.of("batch.size", "0")))) {
      writer.envelope =
          (to, value, kind) ->
              new ProducerRecord<>(
                  to.topic(), kind == RecordKind.KEY_FRAME ? new byte[padding] : null, value);
      writer.learn(0, 0);
      writer.send(0, 0, 20);

      List<Long> written = writer.acknowledged();

      assertThat(written).hasSize(writer.attempts() - 1);
      channel.assertReadsByFetching(written);
    }
  }

  @Test
  void tablesNeverMakeARecordTooLarge() throws Exception {
    int standalone = new JellySerializer().serializeStandalone(Readings.batch(1_000)).length;
    Map<String, String> limit = Map.of("max.message.bytes", String.valueOf(standalone + 120));
    Channel channel = Channel.create(Topics.shared(), 1, limit).with(Map.of("batch.size", "0"));
    try (Writer writer = new Writer(channel)) {
      writer.learn(0, 0);

      assertThat(writer.acknowledged()).hasSize(writer.attempts());
      channel.assertReadsByFetching(writer.acknowledged());
    }
  }

  @Test
  void theKeyFramesTransactionIsAborted() throws Exception {
    Channel channel = Channel.create(1);
    try (Writer writer = new Writer(channel.with(Map.of("transactional.id", channel.data())))) {
      writer.producer.initTransactions();
      writer.producer.beginTransaction();
      writer.learn(0, 0);
      writer.producer.abortTransaction();
      int aborted = writer.attempts();
      writer.producer.beginTransaction();
      writer.send(0, 0, 30);
      writer.producer.commitTransaction();

      // The commit marker is written after the call returns.
      Cluster.await().until(() -> channel.log().size() == 30);
      channel.assertReadsByFetching(writer.acknowledged().subList(aborted, aborted + 30));
    }
  }

  @Test
  void partitionsAreAdded() throws Exception {
    Channel channel = Channel.create(1);
    try (Writer writer = new Writer(channel)) {
      writer.learn(0, 0);
      channel.admin(
          admin ->
              admin.createPartitions(Map.of(channel.data(), NewPartitions.increaseTo(3))).all());
      // A producer that reaches a partition before its leader does can lose its sequence for good.
      Cluster.await()
          .ignoreExceptions()
          .until(() -> channel.topics().endOffsets(channel.data()).size() == 3);
      writer.learn(1, 0);
      // A stale hint: the state is partition 0's, but the records go elsewhere.
      writer.envelope = (to, value, kind) -> new ProducerRecord<>(to.topic(), 2, null, value);
      assertThat(writer.send(0, 0, 20)).containsOnly(RecordKind.DEPENDENT);
      List<Long> written = writer.acknowledged();

      assertThat(channel.readAll()).containsExactlyInAnyOrderElementsOf(written);
      try (var consumer = channel.consumer()) {
        consumer.assign(List.of(channel.partition(2)));
        assertThat(written).endsWith(Channel.take(consumer, 20).toArray(Long[]::new));
      }
      assertThat(channel.log().stream().filter(record -> record.partition() == 1))
          .extracting(Channel::kindOf)
          .containsSequence(RecordKind.KEY_FRAME, RecordKind.DEPENDENT);
    }
  }

  /** The hashes that dependent frames refer to. */
  private static Set<Long> tablesInUse(Channel channel) {
    return channel.log().stream()
        .map(record -> RecordInfo.of(record.value()))
        .filter(info -> info.kind() == RecordKind.DEPENDENT)
        .map(info -> info.reference().hash())
        .collect(Collectors.toSet());
  }
}
