package io.github.jellykafka.it.file;

import static io.github.jellykafka.it.file.FileConnectors.sink;
import static io.github.jellykafka.it.file.FileConnectors.source;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.cli.embedded.ConnectClient;
import io.github.jellykafka.cli.embedded.Worker;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.it.Deployed;
import io.github.jellykafka.it.OnBothWorkers;
import io.github.jellykafka.it.Topics;
import io.github.jellykafka.it.WorkerKind;
import io.github.jellykafka.serde.JellyDeserializer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Workers that die, join and leave under load. {@code -Dfiles.soak} makes it twenty kills in five
 * million statements.
 */
@Timeout(value = 40, unit = MINUTES)
@OnBothWorkers
class FileFailuresIT {
  private static final boolean SOAK = Boolean.getBoolean("files.soak");
  private static final int KILLS = SOAK ? 20 : 2;
  private static final int STATEMENTS_PER_FILE = SOAK ? 250_000 : 100_000;
  private static final int STATEMENTS_PER_RECORD = 20;
  private static final String[] WATCHING = {
    "files.watch=true", "record.max.statements=" + STATEMENTS_PER_RECORD, "tasks.max=2"
  };
  private static final String[] ROLLING = {"roll.records=300", "tasks.max=2"};

  private final Topics topics = Topics.shared();

  @TempDir Path directory;
  private Path in;
  private Path out;
  private String topic;
  private NumberedLoad load;

  @BeforeEach
  void prepare() throws IOException {
    in = Files.createDirectory(directory.resolve("entrée"));
    out = directory.resolve("résultat");
    topic = topics.create("failures", 3);
    load = new NumberedLoad(in, out);
  }

  /** It runs as under the C locale, where Java cannot spell the accents in this test's paths. */
  private static Worker newWorker() {
    return Cluster.newWorker(
        Cluster.installation("-Dsun.jnu.encoding=ANSI_X3.4-1968"), Cluster.broker(), Map.of());
  }

  @Test
  void nothingIsLostAndAnExactlyOnceWorkerRepeatsNothing() throws InterruptedException {
    try (Worker worker = newWorker();
        Deployed source = source(worker, in, topic, WATCHING);
        Deployed sink = sink(worker, topic, out, ROLLING)) {
      killRepeatedly(source, sink, new Random(2));
      letASecondWorkerJoinAndLeave(source, sink);

      sink.await(load::hasArrived);
      if (WorkerKind.current() == WorkerKind.EXACTLY_ONCE) {
        assertThat(statementsIn(topic, worker)).isEqualTo(load.fed());
        assertThat(load.copies()).isEqualTo(load.fed());
      } else {
        // The source may repeat itself, but the sink holds each of its records once.
        sink.await(() -> load.copies() == statementsIn(topic, worker));
      }
      load.assertNodesNeitherSplitNorMerged();
    }
  }

  /** Each kill comes when a seeded share of a new file has reached the topic. */
  private void killRepeatedly(Deployed source, Deployed sink, Random random) {
    int records = STATEMENTS_PER_FILE / STATEMENTS_PER_RECORD;
    load.feed(1000);
    sink.await(load::hasArrived);
    try (var probe =
        topics.consumer(
            new ByteArrayDeserializer(), Map.of("isolation.level", "read_uncommitted"))) {
      var partitions = topics.endOffsets(topic).keySet();
      for (int kill = 1; kill <= KILLS; kill++) {
        long start = sum(probe.endOffsets(partitions));
        long moment = start + 1 + random.nextInt(records * 3 / 4);
        load.feed(STATEMENTS_PER_FILE);
        Cluster.await()
            .pollInterval(Duration.ofMillis(5))
            .until(() -> sum(probe.endOffsets(partitions)) >= moment);
        source.worker().process().kill();
        System.out.printf(
            "Kill %d: %d of the file's %d records sent; %d of %d statements in sink files%n",
            kill, sum(probe.endOffsets(partitions)) - start, records, load.copies(), load.fed());
        source.worker().start();
        sink.await(load::hasArrived);
      }
    }
  }

  private void letASecondWorkerJoinAndLeave(Deployed source, Deployed sink)
      throws InterruptedException {
    ScheduledExecutorService feeder = Executors.newSingleThreadScheduledExecutor();
    var feeding = feeder.scheduleWithFixedDelay(() -> load.feed(2000), 0, 200, MILLISECONDS);
    try (Worker second = Cluster.join(source.worker())) {
      sink.await(() -> workersRunningTasks(source, sink) == 2);
      int atJoin = load.fed();
      sink.await(() -> load.copies() > atJoin);
      second.process().stop();
      sink.await(() -> workersRunningTasks(source, sink) == 1);
      assertThat(feeding.isDone()).isFalse();
    } finally {
      feeder.shutdown();
      assertThat(feeder.awaitTermination(1, MINUTES)).isTrue();
    }
  }

  private static long workersRunningTasks(Deployed... connectors) {
    return Stream.of(connectors)
        .flatMap(each -> each.worker().client().states(each.name()).stream().skip(1))
        .filter(state -> state.state().equals("RUNNING"))
        .map(ConnectClient.State::workerId)
        .distinct()
        .count();
  }

  private long statementsIn(String name, Worker worker) {
    String tables = worker.settings().get("value.converter.jelly.tables.topic");
    try (JellyDeserializer jelly =
        new JellyDeserializer(topics.settings(Map.of("jelly.tables.topic", tables)))) {
      return topics.read(name, (from, bytes) -> jelly.deserialize(from, bytes).size()).stream()
          .mapToLong(ConsumerRecord::value)
          .sum();
    }
  }

  private static long sum(Map<TopicPartition, Long> offsets) {
    return offsets.values().stream().mapToLong(Long::longValue).sum();
  }
}
