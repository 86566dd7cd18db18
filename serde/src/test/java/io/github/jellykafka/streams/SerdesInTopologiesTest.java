package io.github.jellykafka.streams;

import static io.github.jellykafka.streams.Driver.reading;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordInfo;
import io.github.jellykafka.codec.internal.records.RecordKind;
import io.github.jellykafka.functions.Trig;
import io.github.jellykafka.serde.JellySerde;
import io.github.jellykafka.serde.JellySerdes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.jena.sparql.core.Quad;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Grouped;
import org.apache.kafka.streams.kstream.JoinWindows;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.KTable;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.kstream.Repartitioned;
import org.apache.kafka.streams.kstream.StreamJoined;
import org.apache.kafka.streams.kstream.TimeWindows;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.Stores;
import org.apache.kafka.streams.test.TestRecord;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each use of a serde, with each value type, both as an instance and as the default. */
class SerdesInTopologiesTest {
  private static final int READINGS = 120;
  private static final Serde<String> KEYS = Serdes.String();

  record Setup<T>(
      Function<Map<?, ?>, JellySerde<T>> factory, Function<RdfBatch, T> wrap, boolean explicit) {

    /** Null makes Streams use the default. */
    Serde<T> serde(Properties config) {
      return explicit ? factory.apply(config) : null;
    }

    Driver start(Map<String, ?> more, BiConsumer<StreamsBuilder, Properties> topology) {
      Properties settings = Driver.settings(more);
      settings.put(
          StreamsConfig.DEFAULT_VALUE_SERDE_CLASS_CONFIG,
          explicit ? Serdes.VoidSerde.class : factory.apply(Map.of()).getClass().getName());
      return new Driver(JellyStreams.configure(settings), topology);
    }

    KStream<String, T> stream(StreamsBuilder builder, String topic, Properties config) {
      return builder.stream(topic, Consumed.with(KEYS, serde(config)));
    }

    List<Quad> quads(T value) {
      return factory.apply(Map.of()).toBatch(value).quads();
    }

    T merge(T left, T right) {
      return wrap.apply(
          RdfBatch.of(Stream.concat(quads(left).stream(), quads(right).stream()).toList()));
    }

    String sensorOf(T value) {
      return quads(value).stream()
          .filter(quad -> quad.getPredicate().getURI().endsWith("madeBySensor"))
          .map(quad -> quad.getObject().getLocalName())
          .findFirst()
          .orElseThrow();
    }

    @Override
    public String toString() {
      return factory.apply(Map.of()).getClass().getSimpleName() + (explicit ? "" : " as default");
    }
  }

  static Stream<Setup<?>> setups() {
    return Stream.of(true, false)
        .flatMap(
            explicit ->
                Stream.of(
                    new Setup<>(JellySerdes::batch, Function.identity(), explicit),
                    new Setup<>(JellySerdes::graph, RdfBatch::toGraph, explicit),
                    new Setup<>(JellySerdes::dataset, RdfBatch::toDataset, explicit)));
  }

  @ParameterizedTest
  @MethodSource("setups")
  <T> void repartitionTopicsStoresAndChangelogsAreStandalone(Setup<T> setup) {
    try (Driver driver =
        setup.start(
            Map.of(),
            (builder, config) ->
                setup.stream(builder, "in", config)
                    .selectKey((key, value) -> setup.sensorOf(value))
                    .repartition(Repartitioned.with(KEYS, setup.serde(config)))
                    .toTable(
                        Materialized.<String, T>as(Stores.inMemoryKeyValueStore("last"))
                            .withValueSerde(setup.serde(config))))) {
      sendReadings(driver, "in");
      KeyValueStore<String, T> store = driver.streams.getKeyValueStore("last");
      assertThat(setup.quads(store.get("sensor4")))
          .containsExactlyInAnyOrderElementsOf(reading(READINGS - 1).quads());
      assertThat(driver.streams.producedTopicNames()).hasSize(2);
      for (String internal : driver.streams.producedTopicNames()) {
        assertThat(driver.records(internal))
            .hasSize(READINGS)
            .allMatch(record -> RecordInfo.of(record.value()).kind() == RecordKind.STANDALONE);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("setups")
  <T> void windowsFollowTheTimeInTheData(Setup<T> setup) {
    try (Driver driver =
        setup.start(
            Map.of(
                StreamsConfig.DEFAULT_TIMESTAMP_EXTRACTOR_CLASS_CONFIG,
                PredicateTimestampExtractor.class,
                JellyStreamsConfig.TIMESTAMP_PREDICATE,
                "http://www.w3.org/ns/sosa/resultTime"),
            (builder, config) ->
                setup.stream(builder, "in", config)
                    .groupBy(
                        (key, value) -> setup.sensorOf(value),
                        Grouped.with(KEYS, setup.serde(config)))
                    .windowedBy(TimeWindows.ofSizeWithNoGrace(Duration.ofSeconds(20)))
                    .reduce(setup::merge)
                    .toStream((window, value) -> window.key() + "@" + window.window().start())
                    .to("out", Produced.with(KEYS, setup.serde(config))))) {
      sendReadings(driver, "in");
      Map<String, Set<Quad>> expected = new HashMap<>();
      for (int n = 0; n < READINGS; n++) {
        expected
            .computeIfAbsent("sensor" + n % 5 + "@" + n / 20 * 20_000, key -> new HashSet<>())
            .addAll(reading(n).quads());
      }
      assertThat(latest(driver)).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @MethodSource("setups")
  <T> void streamsJoinInWindows(Setup<T> setup) {
    try (Driver driver =
        setup.start(
            Map.of(),
            (builder, config) ->
                setup.stream(builder, "in", config)
                    .join(
                        setup.stream(builder, "notes", config),
                        setup::merge,
                        JoinWindows.ofTimeDifferenceWithNoGrace(Duration.ofDays(1)),
                        StreamJoined.with(KEYS, setup.serde(config), setup.serde(config)))
                    .to("out", Produced.with(KEYS, setup.serde(config))))) {
      sendReadings(driver, "in");
      driver.send("notes", "r100", sensor(0, "a note"));
      assertThat(latest(driver))
          .isEqualTo(Map.of("r100", union(reading(100), sensor(0, "a note"))));
    }
  }

  @ParameterizedTest
  @MethodSource("setups")
  <T> void aGlobalTableIsReadInAnyOrder(Setup<T> setup) {
    try (Driver driver =
        setup.start(
            Map.of(),
            (builder, config) ->
                setup.stream(builder, "notes", config)
                    .join(
                        builder.globalTable("in", Consumed.with(KEYS, setup.serde(config))),
                        (key, value) -> key,
                        setup::merge)
                    .to("out", Produced.with(KEYS, setup.serde(config))))) {
      sendReadings(driver, "in");
      Map<String, Set<Quad>> expected = new HashMap<>();
      for (int n = READINGS - 1; n >= 0; n -= 7) {
        driver.send("notes", "r" + n, sensor(n, "a note"));
        expected.put("r" + n, union(reading(n), sensor(n, "a note")));
      }
      assertThat(latest(driver)).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @MethodSource("setups")
  <T> void aForeignKeyJoinDropsNoResult(Setup<T> setup) {
    try (Driver driver =
        setup.start(
            Map.of(StreamsConfig.TOPOLOGY_OPTIMIZATION_CONFIG, StreamsConfig.OPTIMIZE),
            (builder, config) -> {
              KTable<String, T> readings =
                  builder.table("in", Consumed.with(KEYS, setup.serde(config)));
              KTable<String, T> sensors =
                  builder.table("sensors", Consumed.with(KEYS, setup.serde(config)));
              readings
                  .join(sensors, setup::sensorOf, setup::merge)
                  .toStream()
                  .to("out", Produced.with(KEYS, setup.serde(config)));
            })) {
      IntStream.range(0, 5).forEach(n -> driver.send("sensors", "sensor" + n, sensor(n, "old")));
      sendReadings(driver, "in");
      // The answer to this compares the hash of each stored reading with the one it had on arrival.
      IntStream.range(0, 5).forEach(n -> driver.send("sensors", "sensor" + n, sensor(n, "new")));
      driver.send("in", "r0", null);
      Map<String, Set<Quad>> expected = new HashMap<>();
      IntStream.range(1, READINGS)
          .forEach(n -> expected.put("r" + n, union(reading(n), sensor(n % 5, "new"))));
      expected.put("r0", null);
      assertThat(latest(driver)).isEqualTo(expected);
    }
  }

  private static void sendReadings(Driver driver, String topic) {
    List<RecordKind> kinds = new ArrayList<>();
    for (int n = 0; n < READINGS; n++) {
      kinds.add(RecordInfo.of(driver.send(topic, "r" + n, reading(n))).kind());
    }
    assertThat(kinds).contains(RecordKind.STANDALONE, RecordKind.KEY_FRAME, RecordKind.DEPENDENT);
  }

  private static RdfBatch sensor(int n, String label) {
    return Trig.batch(":sensor" + n + " rdfs:label '" + label + "' .");
  }

  private static Set<Quad> union(RdfBatch left, RdfBatch right) {
    Set<Quad> quads = new HashSet<>(left.quads());
    quads.addAll(right.quads());
    return quads;
  }

  private static Map<String, Set<Quad>> latest(Driver driver) {
    Map<String, Set<Quad>> latest = new HashMap<>();
    for (TestRecord<String, RdfBatch> record : driver.batches("out")) {
      latest.put(record.key(), record.value() == null ? null : Set.copyOf(record.value().quads()));
    }
    return latest;
  }
}
