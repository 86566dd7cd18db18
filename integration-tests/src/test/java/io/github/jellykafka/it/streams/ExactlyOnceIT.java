package io.github.jellykafka.it.streams;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordKind;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.it.Rdf;
import io.github.jellykafka.it.Topics;
import io.github.jellykafka.serde.JellyDeserializer;
import io.github.jellykafka.serde.JellySerde;
import io.github.jellykafka.serde.JellySerdes;
import io.github.jellykafka.serde.JellySerializer;
import io.github.jellykafka.streams.JellyStreams;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.jena.graph.Graph;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.compose.Union;
import org.apache.jena.riot.Lang;
import org.apache.jena.sparql.core.Quad;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.kstream.KTable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExactlyOnceIT {
  private static final int READINGS = 200;
  private static final int PARTITIONS = 3;

  private final Topics topics = Topics.shared();
  private final String tables = Cluster.unique("tables");
  private final String out = topics.create("out", PARTITIONS);

  @Test
  void aGlobalTableJoinGivesEachResultOnceThoughAThreadCrashes(@TempDir Path state) {
    String readings = topics.create("readings", 2);
    String notes = topics.create("notes", 2);
    // The global table is restored from these as raw bytes, and none is a key frame.
    topics.send(Readings.dependent(readings, tables, READINGS));
    AtomicInteger joined = new AtomicInteger();
    AtomicInteger crashAt = new AtomicInteger();
    Function<Properties, Topology> topology =
        config -> {
          JellySerde<Graph> graphs = JellySerdes.graph(config);
          StreamsBuilder builder = new StreamsBuilder();
          builder.<String, Graph>stream(notes)
              .join(builder.<String, Graph>globalTable(readings), (key, note) -> key, Union::new)
              .<Graph>mapValues(
                  graph -> {
                    if (joined.incrementAndGet() == crashAt.get()) {
                      throw new App.Crash();
                    }
                    return graph;
                  })
              .to(out, JellyStreams.produced(Serdes.String(), graphs));
          return builder.build();
        };

    List<Set<Quad>> expected = new ArrayList<>();
    try (App app = new App(config(Cluster.unique("app"), state, Map.of()), topology)) {
      Runnable round =
          () -> {
            String label = "note " + expected.size();
            sendLabels(notes, "r", READINGS, label);
            IntStream.range(0, READINGS).forEach(n -> expected.add(joined(n, n, label)));
            app.await(() -> topics.read(out).size() >= expected.size());
          };
      // Tables are stored in the background, so it may take several rounds to see them in use.
      app.await(
          () -> {
            round.run();
            return partitionsWith(RecordKind.DEPENDENT).size() == PARTITIONS;
          });
      // Only now, since a crash drops the records that are not yet sent, key frames among them.
      crashAt.set(joined.get() + READINGS / 2);
      round.run();
    }

    assertThat(
            topics.read(out, reader()).stream().map(record -> Set.copyOf(record.value().quads())))
        .containsExactlyInAnyOrderElementsOf(expected);
    assertThat(joined.get()).isGreaterThan(expected.size());
    assertThat(partitionsWith(RecordKind.KEY_FRAME)).hasSize(PARTITIONS);
    assertThat(topics.read(out))
        .allMatch(r -> r.partition() == Utils.toPositive(Utils.murmur2(r.key())) % PARTITIONS);
  }

  @Test
  void aForeignKeyJoinHoldsAfterItsTablesAreRestoredFromRawRecords(
      @TempDir Path state, @TempDir Path emptyState) {
    String readings = topics.create("readings", 2);
    String sensors = topics.create("sensors", 2);
    String id = Cluster.unique("app");
    // With this the input topics serve as changelogs.
    Map<String, ?> optimized = Map.of("topology.optimization", "all");
    Function<Properties, Topology> topology =
        config -> {
          StreamsBuilder builder = new StreamsBuilder();
          KTable<String, Graph> left = builder.table(readings);
          left.<Graph, String, Graph>join(
                  builder.table(sensors), ExactlyOnceIT::sensorOf, Union::new)
              .toStream()
              .to(out, JellyStreams.produced(Serdes.String(), JellySerdes.graph(config)));
          return builder.build(config);
        };

    topics.send(Readings.dependent(readings, tables, READINGS));
    sendLabels(sensors, "sensor", 5, "old");
    try (App app = new App(config(id, state, optimized), topology)) {
      app.await(() -> latest().equals(allJoinedWith("old")));
    }
    sendLabels(sensors, "sensor", 5, "new");
    try (App app = new App(config(id, emptyState, optimized), topology)) {
      app.await(() -> latest().equals(allJoinedWith("new")));
    }
    assertThat(latest()).hasSize(READINGS);
  }

  private Properties config(String id, Path state, Map<String, ?> more) {
    Properties config = App.config(id, tables, state, more);
    config.put("default.value.serde", JellySerdes.GraphSerde.class);
    return config;
  }

  private void sendLabels(String topic, String keyPrefix, int count, String label) {
    try (JellySerializer writer = new JellySerializer()) {
      topics.send(
          IntStream.range(0, count)
              .mapToObj(
                  n ->
                      Readings.record(
                          topic, keyPrefix + n, writer.serialize(topic, label(n, label))))
              .toList());
    }
  }

  private static RdfBatch label(int n, String label) {
    return RdfBatch.of(
        Rdf.parse("<urn:item:" + n + "> <urn:label> '" + label + "' .", Lang.TURTLE));
  }

  private static Set<Quad> joined(int reading, int item, String label) {
    Set<Quad> quads = new HashSet<>(Readings.batch(reading).quads());
    quads.addAll(label(item, label).quads());
    return quads;
  }

  private static Map<String, Set<Quad>> allJoinedWith(String label) {
    Map<String, Set<Quad>> all = new HashMap<>();
    IntStream.range(0, READINGS).forEach(n -> all.put("r" + n, joined(n, n % 5, label)));
    return all;
  }

  private static String sensorOf(Graph reading) {
    var madeBy = NodeFactory.createURI("http://www.w3.org/ns/sosa/madeBySensor");
    return reading.find(null, madeBy, null).next().getObject().getLocalName();
  }

  private Map<String, Set<Quad>> latest() {
    Map<String, Set<Quad>> latest = new HashMap<>();
    topics
        .read(out, reader())
        .forEach(
            record ->
                latest.put(
                    new String(record.key(), UTF_8),
                    record.value() == null ? null : Set.copyOf(record.value().quads())));
    return latest;
  }

  /** Aborted records count: the first key frames may be among them. */
  private Set<Integer> partitionsWith(RecordKind kind) {
    Set<Integer> partitions = new HashSet<>();
    Map<TopicPartition, Long> ends = topics.endOffsets(out);
    try (var consumer =
        topics.consumer(
            new ByteArrayDeserializer(), Map.of("isolation.level", "read_uncommitted"))) {
      consumer.assign(ends.keySet());
      while (ends.keySet().stream().anyMatch(p -> consumer.position(p) < ends.get(p))) {
        for (var record : consumer.poll(Duration.ofMillis(100))) {
          if (Readings.kindOf(record.value()) == kind) {
            partitions.add(record.partition());
          }
        }
      }
    }
    return partitions;
  }

  private JellyDeserializer reader() {
    return new JellyDeserializer(Readings.settings(tables));
  }
}
