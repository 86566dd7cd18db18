package io.github.jellykafka.it.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import eu.neverblink.jelly.convert.jena.riot.JellyLanguage;
import eu.neverblink.jelly.core.JellyOptions;
import eu.neverblink.jelly.core.proto.v1.LogicalStreamType;
import eu.neverblink.jelly.core.proto.v1.PhysicalStreamType;
import eu.neverblink.jelly.core.proto.v1.RdfStreamFrame;
import eu.neverblink.jelly.core.proto.v1.RdfStreamOptions;
import io.github.jellykafka.it.OnBothWorkers;
import io.github.jellykafka.it.Project;
import io.github.jellykafka.it.Rdf;
import io.github.jellykafka.it.Topics;
import java.io.ByteArrayInputStream;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The Jelly service, as Python's grpcio and pyjelly see it. */
@OnBothWorkers
class GrpcIT {
  private static final String TURTLE =
      IntStream.range(0, 40)
          .mapToObj("<urn:item:%d> <urn:p> _:b .\n"::formatted)
          .collect(Collectors.joining());

  private static String served;
  private static String columns;
  private static String rows;
  private static String broken;
  private static Gateway gateway;

  @BeforeAll
  static void start() {
    Project.python();
    Topics topics = Topics.shared();
    served = topics.create("served", 2);
    columns = topics.create("columns", 1);
    rows = topics.create("rows", 1);
    broken = topics.create("broken", 1);
    Items.send(served, 2, 0, 600);
    topics.send(List.of(Items.record(columns, 0, "<urn:g> { <urn:s> <urn:p> 'named' }")));
    gateway =
        new Gateway()
            .sink(List.of(served, columns))
            .source(List.of(columns, rows, broken), "input.max.bytes", "100000");
  }

  @AfterAll
  static void stop() {
    if (gateway != null) {
      gateway.close();
    }
  }

  @Test
  void aSubscriberGetsOneStreamWithTheOptionsItAsksFor() throws Exception {
    List<JsonObject> outcomes =
        Programs.grpc(
            gateway.port,
            List.of(
                Map.of("subscribe", served, "items", 600, "metadata", Map.of("from", "earliest")),
                subscription(served, 600, options(1, 2, 16)),
                subscription(served, 600, options(3, 1, 4000)),
                subscription(served, 600, options(2, 9, 1_000_000)),
                // Jelly-JVM's presets leave the version at 0.
                subscription(served, 600, options(2, 0, 128)),
                subscription(served, 600, options(3, 0, 128))));
    for (JsonObject outcome : outcomes) {
      assertThat(outcome.get("status").getAsString())
          .as("%s", outcome.get("details"))
          .isEqualTo("OK");
      assertThat(Items.numbers(outcome.get("statements").toString()).stream().sorted().toList())
          .isEqualTo(Items.range(0, 600));
    }
    assertThat(outcomes)
        .map(outcome -> outcome.getAsJsonObject("options"))
        .map(
            options ->
                options.get("physical_type").getAsString().substring(21)
                    + " "
                    + options.get("version")
                    + " "
                    + options.get("max_name_table_size")
                    + " "
                    + options.has("rdf_star"))
        .containsExactly(
            "QUADS 3 16384 false",
            "TRIPLES 2 16 false",
            "GRAPHS 1 4000 false",
            "QUADS 3 16384 false",
            "QUADS 1 128 false",
            "GRAPHS 1 128 false");

    JsonObject mark = outcomes.get(0).getAsJsonArray("marks").get(589).getAsJsonObject();
    assertThat(mark.get("jelly-kafka.source").getAsString()).isEqualTo("kafka:" + served);
    JsonObject resumed =
        Programs.grpc(
                gateway.port,
                List.of(
                    Map.of(
                        "subscribe",
                        served,
                        "items",
                        10,
                        "metadata",
                        Map.of("from", mark.get("jelly-kafka.id").getAsString()))))
            .get(0);
    assertThat(Items.numbers(resumed.get("statements").toString()))
        .containsExactlyInAnyOrderElementsOf(
            Items.numbers(outcomes.get(0).get("statements").toString()).subList(590, 600));
    gateway.awaitCount(served, "subscribers", 0);
  }

  @Test
  void jellyJvmReadsStrictlyWhatItsPresetAsksFor() throws Exception {
    RdfStreamOptions asked =
        JellyOptions.SMALL_STRICT.clone().setPhysicalType(PhysicalStreamType.QUADS);
    Map<String, ?> request =
        Map.of(
            "subscribe",
            served,
            "items",
            600,
            "gzip",
            true,
            "metadata",
            Map.of("from", "earliest"),
            "raw_options",
            HexFormat.of().formatHex(asked.toByteArray()));
    JsonObject outcome = Programs.grpc(gateway.port, List.of(request)).get(0);
    assertThat(status(outcome)).isEqualTo("OK");
    byte[] stream = HexFormat.of().parseHex(outcome.get("stream").getAsString());
    RdfStreamOptions given =
        RdfStreamFrame.parseDelimitedFrom(new ByteArrayInputStream(stream))
            .getRows()
            .iterator()
            .next()
            .getOptions();
    JellyOptions.checkCompatibility(
        given,
        JellyOptions.DEFAULT_SUPPORTED_OPTIONS
            .clone()
            .setLogicalType(LogicalStreamType.FLAT_QUADS));
    assertThat(
            RDFParser.source(new ByteArrayInputStream(stream))
                .lang(JellyLanguage.JELLY)
                .toDatasetGraph()
                .stream())
        .hasSize(600);
  }

  @Test
  void aSubscriberThatStallsOrVanishesIsLetGo() {
    String topic = Topics.shared().create("bulky", 1);
    byte[] large = Items.jelly("<urn:a> <urn:b> '" + "x".repeat(900_000) + "' .");
    Topics.shared().sendValues(topic, Collections.nCopies(40, large));
    try (Gateway impatient = new Gateway().sink(List.of(topic), "gateway.slow.timeout.ms", "500")) {
      Map<String, ?> stalling =
          Map.of(
              "subscribe",
              topic,
              "items",
              40,
              "metadata",
              Map.of("from", "earliest"),
              "stall",
              impatient.uri("/streams").toString());
      assertThat(status(Programs.grpc(impatient.port, List.of(stalling)).get(0)))
          .startsWith("CANCELLED");
      Programs.grpc(impatient.port, List.of(Map.of("subscribe", topic, "vanish", true)));
      impatient.awaitCount(topic, "subscribers", 0);
      assertThat(impatient.count(topic, "slow-disconnects")).isOne();
    }
  }

  @Test
  void aSubscriptionThatCannotBeServedIsToldWhy() throws Exception {
    Map<String, Object> grouped = options(2, 2, 128);
    grouped.put("logical_type", 4);
    assertThat(
            Programs.grpc(
                gateway.port,
                List.of(
                    subscription("jelly-tables", 1, options(2, 3, 128)),
                    subscription(served, 1, options(0, 3, 128)),
                    subscription(served, 1, options(2, 3, 4)),
                    subscription(served, 1, grouped),
                    subscription(columns, 1, options(1, 3, 128)),
                    Map.of(
                        "subscribe",
                        served,
                        "items",
                        1,
                        "metadata",
                        Map.of("from", "00000000-1")))))
        .map(GrpcIT::status)
        .satisfiesExactly(
            status -> assertThat(status).startsWith("NOT_FOUND"),
            status -> assertThat(status).startsWith("INVALID_ARGUMENT").contains("physical type"),
            status -> assertThat(status).startsWith("INVALID_ARGUMENT").contains("name table"),
            status -> assertThat(status).startsWith("INVALID_ARGUMENT").contains("logical type"),
            status -> assertThat(status).startsWith("INVALID_ARGUMENT").contains("named graph"),
            status -> assertThat(status).startsWith("OUT_OF_RANGE"));
  }

  @Test
  void aPublishedStreamIsInKafkaWhenItIsAcknowledged() throws Exception {
    assertThat(
            Programs.grpc(
                gateway.port,
                List.of(
                    Map.of("publish", columns, "turtle", TURTLE, "gzip", true),
                    Map.of(
                        "publish",
                        rows,
                        "turtle",
                        TURTLE,
                        "version",
                        2,
                        "metadata",
                        Map.of("source", "robot")))))
        .map(GrpcIT::status)
        .containsExactly("OK", "OK");
    Rdf.assertIsomorphic(Rdf.parse(TURTLE, Lang.TURTLE), Items.stored(columns).subList(1, 41));
    Rdf.assertIsomorphic(Rdf.parse(TURTLE, Lang.TURTLE), Items.stored(rows));
    assertThat(Topics.shared().read(rows))
        .hasSizeGreaterThan(1)
        .allMatch(record -> Items.header(record, "rdf.source").equals("robot"));
  }

  @Test
  void aBadStreamIsToldWhereItFailed() throws Exception {
    assertThat(
            Programs.grpc(
                gateway.port,
                List.of(
                    Map.of("publish", broken),
                    Map.of("publish", broken, "raw", List.of("0a040a027809")),
                    Map.of("publish", "jelly-tables", "turtle", TURTLE),
                    Map.of("publish", broken, "zeros", List.of(100_001)),
                    Map.of("publish", broken, "zeros", List.of(5_000_000), "gzip", true),
                    Map.of(
                        "publish", broken, "turtle", Items.text(1), "raw", List.of("12ff", "")))))
        .map(GrpcIT::status)
        .satisfiesExactly(
            status -> assertThat(status).startsWith("INVALID_ARGUMENT").contains("options"),
            status -> assertThat(status).startsWith("INVALID_ARGUMENT").contains("version tag 9"),
            status -> assertThat(status).startsWith("NOT_FOUND"),
            status -> assertThat(status).startsWith("RESOURCE_EXHAUSTED"),
            status -> assertThat(status).startsWith("RESOURCE_EXHAUSTED"),
            status -> assertThat(status).startsWith("INVALID_ARGUMENT: Frame 2"));
    assertThat(Items.numbers(Items.stored(broken).toString())).containsExactly(1);
  }

  static String status(JsonObject outcome) {
    return outcome.get("status").getAsString()
        + (outcome.has("details") ? ": " + outcome.get("details").getAsString() : "");
  }

  private static Map<String, ?> subscription(String topic, int items, Map<String, ?> options) {
    return Map.of(
        "subscribe",
        topic,
        "items",
        items,
        "options",
        options,
        "metadata",
        Map.of("from", "earliest"));
  }

  private static Map<String, Object> options(int physicalType, int version, int names) {
    return new HashMap<>(
        Map.of(
            "physical_type",
            physicalType,
            "version",
            version,
            "max_name_table_size",
            names,
            "max_prefix_table_size",
            8,
            "max_datatype_table_size",
            8));
  }
}
