package io.github.jellykafka.it.transforms;

import static io.github.jellykafka.it.converter.VendorWorker.deadLetters;
import static io.github.jellykafka.it.converter.VendorWorker.printed;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jellykafka.cli.embedded.ConnectClient;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.it.Deployed;
import io.github.jellykafka.it.OnBothWorkers;
import io.github.jellykafka.it.Topics;
import io.github.jellykafka.it.converter.VendorWorker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every predicate and transform in a real worker, between another vendor's source and sink. */
@OnBothWorkers
class TransformsIT {
  private static final String TO_RDF =
      """
      transforms=files,rdf,graph,key
      transforms.files.type=io.github.jellykafka.connect.transforms.MatchHeader
      transforms.files.header=file
      transforms.files.pattern=.*[.]csv
      transforms.rdf.type=io.github.jellykafka.connect.transforms.JsonToRdf
      transforms.rdf.context={"@base": "http://example.org/", "@vocab": "http://example.org/", \\
          "room": {"@type": "@id"}, "id": null}
      transforms.rdf.subject=http://example.org/reading/{id}
      transforms.rdf.subject.type=Reading
      transforms.graph.type=io.github.jellykafka.connect.transforms.SetGraph
      transforms.graph.graph=urn:file:{header.file}
      transforms.key.type=io.github.jellykafka.connect.transforms.KeyBy
      """;

  private static final String TO_ROWS =
      """
      predicates=lab
      predicates.lab.type=io.github.jellykafka.connect.transforms.MatchVocabulary
      predicates.lab.prefixes=http://example.org/lab
      transforms=lab,own,valid,flat,warm,rows
      transforms.lab.type=org.apache.kafka.connect.transforms.Filter
      transforms.lab.predicate=lab
      transforms.lab.negate=true
      transforms.own.type=io.github.jellykafka.connect.transforms.MatchCustom
      transforms.own.class=io.github.jellykafka.it.transforms.TransformsIT$NotTheFifth
      transforms.valid.type=io.github.jellykafka.connect.transforms.ValidateShapes
      transforms.valid.shapes=PREFIX sh: <http://www.w3.org/ns/shacl#> \\
          [] sh:targetClass <http://example.org/Reading> ; \\
             sh:property [ sh:path <http://example.org/degrees> ; sh:maxInclusive 100 ] .
      transforms.flat.type=io.github.jellykafka.connect.transforms.SparqlConstruct
      transforms.flat.query=CONSTRUCT { ?g <urn:degrees> ?d } \\
          { GRAPH ?g { ?s <http://example.org/degrees> ?d } }
      transforms.warm.type=io.github.jellykafka.connect.transforms.MatchAsk
      transforms.warm.query=ASK { ?g <urn:degrees> ?d FILTER (?d > 20) }
      transforms.rows.type=io.github.jellykafka.connect.transforms.SparqlSelect
      transforms.rows.query=SELECT ?file ?degrees { ?file <urn:degrees> ?degrees }
      transforms.rows.types=degrees:float64
      """;

  /** A user's own filter. */
  public static final class NotTheFifth implements Predicate<RdfBatch> {
    @Override
    public boolean test(RdfBatch batch) {
      return !batch.quads().get(0).getSubject().getURI().endsWith("/5");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {VendorWorker.NEWEST, VendorWorker.OLDEST})
  void rowsBecomeAGraphAndTheGraphRows(
      String kafka, @TempDir Path plugins, @TempDir Path in, @TempDir Path out) throws IOException {
    Topics topics = Topics.shared();
    String topic = topics.create("rdf", 1);
    String rejected = topics.create("dead-letters", 1);
    List<String> rows =
        List.of("1,lab1,21.5", "2,hall,25", "3,lab1,999", "4,lab2,19", "5,lab2,23", "6,lab2,30.25");
    Files.writeString(in.resolve("0.txt"), "not a row");
    for (String row : rows) {
      Files.writeString(in.resolve(row.charAt(0) + ".csv"), row);
    }

    try (VendorWorker worker = new VendorWorker(kafka, plugins, NotTheFifth.class)) {
      String service = TO_ROWS.replace("ASK {", "ASK { SERVICE <urn:example:endpoint> {}");
      assertThatThrownBy(() -> worker.sink(topic, out, service))
          .isInstanceOf(ConnectClient.Refusal.class)
          .hasMessageContaining("cannot use SERVICE");

      Deployed source = worker.source(in, topic, TO_RDF);
      source.await(() -> topics.read(topic).size() == rows.size());
      Deployed sink = worker.sink(topic, out, TO_ROWS + deadLetters(rejected));
      sink.await(() -> printed(out).size() >= 2 && !topics.read(rejected).isEmpty());
    }

    assertThat(topics.read(topic).get(0).key())
        .asString(UTF_8)
        .isEqualTo("http://example.org/reading/1");
    assertThat(printed(out))
        .containsExactly(
            "Struct{file=urn:file:1.csv,degrees=21.5}",
            "Struct{file=urn:file:6.csv,degrees=30.25}");
    assertThat(topics.read(rejected)).hasSize(1);
    assertThat(
            topics
                .read(rejected)
                .get(0)
                .headers()
                .lastHeader("__connect.errors.exception.message")
                .value())
        .asString(UTF_8)
        .contains(
            "offset 2", "<http://example.org/reading/3> at <http://example.org/degrees>", "999");
  }
}
