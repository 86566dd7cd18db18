package io.github.jellykafka.it.streams;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.it.Topics;
import io.github.jellykafka.serde.JellyConfig;
import io.github.jellykafka.serde.JellyDeserializer;
import io.github.jellykafka.serde.JellySerdes;
import io.github.jellykafka.streams.JellyStreams;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.errors.LogAndContinueExceptionHandler;
import org.apache.kafka.streams.errors.LogAndContinueProcessingExceptionHandler;
import org.apache.kafka.streams.kstream.Consumed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An application that logs and continues still stops while the tables topic is missing. */
class UnavailableTablesIT {
  private static final int READINGS = 50;

  private final Topics topics = Topics.shared();
  private final String stored = Cluster.unique("tables");
  private final String missing = Cluster.unique("tables");
  private final String readings = topics.create("readings", 1);
  private final String out = topics.create("out", 1);

  @TempDir Path state;

  @ParameterizedTest(name = "JellyStreams.configure: {0}, serde sees all settings: {1}")
  @CsvSource({"true, true", "false, true", "false, false"})
  void aStreamSkipsTheDamagedRecordAndNoOther(boolean configured, boolean allSettings) {
    topics.send(List.of(Readings.record(readings, "damaged", new byte[] {10, 99, 1})));
    topics.send(Readings.dependent(readings, stored, READINGS));
    stopsAndCarriesOn(
        configured,
        config -> {
          StreamsBuilder builder = new StreamsBuilder();
          Map<Object, Object> shown = new HashMap<>(config);
          shown
              .keySet()
              .removeIf(name -> !allSettings && !name.toString().matches("(jelly|boot).*"));
          var rdf = JellySerdes.batch(shown);
          builder.stream(readings, Consumed.with(Serdes.String(), rdf))
              .to(out, JellyStreams.produced(Serdes.String(), rdf));
          return builder.build();
        });
  }

  @Test
  void aLookUpInAGlobalTableIsNotSkipped() {
    String requests = topics.create("requests", 1);
    topics.send(Readings.dependent(readings, stored, READINGS));
    topics.send(
        IntStream.range(0, READINGS)
            .mapToObj(n -> Readings.record(requests, "r" + n, "?".getBytes(UTF_8)))
            .toList());
    stopsAndCarriesOn(
        true,
        config -> {
          StreamsBuilder builder = new StreamsBuilder();
          builder.stream(requests, Consumed.with(Serdes.String(), Serdes.String()))
              .join(
                  builder.<String, RdfBatch>globalTable(readings),
                  (key, request) -> key,
                  (request, reading) -> reading)
              .to(out, JellyStreams.produced(Serdes.String(), JellySerdes.batch(config)));
          return builder.build();
        });
  }

  private void stopsAndCarriesOn(boolean configured, Function<Properties, Topology> topology) {
    Properties settings =
        App.settings(
            Cluster.unique("app"),
            missing,
            state,
            Map.of(
                "deserialization.exception.handler",
                LogAndContinueExceptionHandler.class,
                "processing.exception.handler",
                LogAndContinueProcessingExceptionHandler.class,
                // The next run takes this one's place without waiting for its session to end.
                "group.instance.id",
                "only",
                JellyConfig.FETCH_TIMEOUT,
                "300"));
    Properties config = configured ? JellyStreams.configure(settings) : settings;
    try (App app = new App(config, topology)) {
      assertThat(app.awaitFailure())
          .hasStackTraceContaining("cannot be had from the topic " + missing);
    }
    assertThat(topics.read(out)).isEmpty();

    Readings.copyTables(stored, missing);
    config.remove(JellyConfig.FETCH_TIMEOUT);
    try (App app = new App(config, topology)) {
      app.await(() -> topics.read(out).size() >= READINGS);
    }
    assertThat(
            topics.read(out, new JellyDeserializer(Readings.settings(missing))).stream()
                .flatMap(record -> record.value().quads().stream()))
        .isEqualTo(Readings.quads(READINGS));
  }
}
