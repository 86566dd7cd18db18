package io.github.jellykafka.it.converter;

import static io.github.jellykafka.it.converter.VendorWorker.converter;
import static io.github.jellykafka.it.converter.VendorWorker.deadLetters;
import static io.github.jellykafka.it.converter.VendorWorker.printed;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.codec.internal.records.RecordKind;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.it.Deployed;
import io.github.jellykafka.it.Rdf;
import io.github.jellykafka.it.Topics;
import io.github.jellykafka.it.streams.Readings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.jena.riot.Lang;
import org.apache.jena.sparql.core.Quad;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** The converter between Kafka and connectors that know nothing of it. */
@ParameterizedClass
@ValueSource(strings = {VendorWorker.NEWEST, VendorWorker.OLDEST})
class OtherVendorsIT {
  private static final String JSON_LD = "{\"@id\": \"urn:json\", \"urn:p\": {\"@id\": \"_:b0\"}}";
  private static final String XML =
      """
      <r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
        <r:Description r:about="urn:xml"><r:value r:nodeID="b0"/></r:Description>
      </r:RDF>
      """;

  private static VendorWorker worker;

  private final Topics topics = Topics.shared();
  private final String topic = topics.create("rdf", 1);
  private final String tables = Cluster.unique("tables");

  @Parameter String kafka;

  @BeforeParameterizedClassInvocation
  static void start(String kafka, @TempDir Path plugins) throws IOException {
    worker = new VendorWorker(kafka, plugins);
  }

  @AfterParameterizedClassInvocation(injectArguments = false)
  static void stop() {
    worker.close();
  }

  @Test
  void textGoesInAsJellyAndComesOutAsTextOrStructs(
      @TempDir Path staged, @TempDir Path in, @TempDir Path text, @TempDir Path structs)
      throws IOException {
    List<Quad> expected = new ArrayList<>();
    expected.addAll(Rdf.read(Files.writeString(in.resolve("a.jsonld"), JSON_LD)));
    expected.addAll(Rdf.read(Files.writeString(in.resolve("b.rdf"), XML)));
    int[] files = {2};
    try (Deployed source = worker.source(in, topic, converter(tables))) {
      // Tables are stored in the background, so it may take several rounds to see them in use.
      source.await(
          () -> {
            for (int i = 0; i < 100; i++) {
              int n = files[0]++;
              Path file = Files.writeString(staged.resolve("file"), Readings.turtle(n));
              Files.move(file, in.resolve("c%06d.ttl".formatted(n)));
              expected.addAll(Readings.batch(n).quads());
            }
            source.await(() -> topics.read(topic).size() >= files[0]);
            return Readings.kindOf(topics.read(topic).get(files[0] - 1).value())
                == RecordKind.DEPENDENT;
          });
    }
    assertThat(topics.read(topic)).allMatch(r -> r.headers().lastHeader("Content-Type") == null);

    try (Deployed asText =
            worker.sink(topic, text, converter(tables) + "value.converter.output.format=nquads");
        Deployed asStructs = worker.sink(topic, structs, converter(tables))) {
      asText.await(() -> printed(text).size() == files[0]);
      asStructs.await(() -> printed(structs).size() == files[0]);
    }
    Rdf.assertIsomorphic(expected, Rdf.parse(String.join("", printed(text)), Lang.NQUADS));
    assertThat(printed(structs).get(0))
        .startsWith(
            "[Struct{subject=Struct{type=uri,value=urn:json},"
                + "predicate=Struct{type=uri,value=urn:p},object=Struct{type=bnode,value=");
  }

  @Test
  void aTolerantSinkStopsWhileTheTablesTopicIsMissingAndThenCarriesOn(@TempDir Path out)
      throws IOException {
    int readings = 50;
    String missing = Cluster.unique("tables");
    String rejected = topics.create("dead-letters", 1);
    topics.send(List.of(Readings.record(topic, "damaged", new byte[] {10, 99, 1})));
    topics.send(Readings.dependent(topic, tables, readings));
    String settings =
        converter(missing)
            + deadLetters(rejected)
            + """
            value.converter.output.format=nquads
            errors.retry.timeout=100
            """;

    String impatient = settings + "value.converter.jelly.tables.fetch.timeout.ms=300";
    try (Deployed sink = worker.sink(topic, out, impatient)) {
      assertThat(sink.awaitFailure()).contains("no record is skipped", missing);
      assertThat(printed(out)).isEmpty();
      assertThat(topics.committed(sink.group()).values()).allMatch(offset -> offset <= 1);

      Readings.copyTables(tables, missing);
      // The fetch that must succeed gets the default time-out.
      worker.sink(topic, out, settings + "name=" + sink.name());
      sink.worker().client().restart(sink.name());
      Cluster.await().until(() -> printed(out).size() == readings);
    }
    assertThat(Rdf.parse(String.join("", printed(out)), Lang.NQUADS))
        .isEqualTo(Readings.quads(readings));
    assertThat(topics.read(rejected))
        .isNotEmpty()
        .extracting(ConsumerRecord::value)
        .containsOnly(new byte[] {10, 99, 1});
  }

  @Test
  void aConverterWithoutBootstrapServersSaysWhatToSet(@TempDir Path out) throws IOException {
    String settings = converter(tables).replaceFirst("value.converter.bootstrap.*", "");
    try (Deployed sink = worker.sink(topic, out, settings)) {
      assertThat(sink.awaitFailure()).contains("value.converter.bootstrap.servers");
    }
  }
}
