package io.github.jellykafka.connect.transforms;

import static io.github.jellykafka.connect.SampleRecords.NS;
import static io.github.jellykafka.connect.SampleRecords.PREFIXES;
import static io.github.jellykafka.connect.SampleRecords.batch;
import static io.github.jellykafka.connect.SampleRecords.sinkRecord;
import static io.github.jellykafka.connect.transforms.Configured.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jellykafka.connect.RdfValues;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.jena.sparql.core.Quad;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReshapeTest {
  private static final String RENAME = PREFIXES + "CONSTRUCT { ?s :new ?o } { ?s :old ?o }";
  private static final String SHAPES =
      PREFIXES + ":S sh:targetSubjectsOf :p ; sh:property [ sh:path :p ; sh:maxCount 1 ] .\n";

  @Test
  void aConstructReplacesOnlyTheValue() {
    SinkRecord record = sinkRecord("_:b :old 1 ; :other 2 .");
    record.headers().addString("rdf.source", "a");
    SinkRecord result = with(new SparqlConstruct<SinkRecord>(), "query", RENAME).apply(record);
    assertThat(quads(result)).isEqualTo(batch("_:b :new 1 .").quads());
    assertThat(result.key()).isEqualTo("the key");
    assertThat(result.headers()).isEqualTo(record.headers());
    assertThat(result.originalKafkaOffset()).isEqualTo(7);
  }

  @Test
  void anEmptyResultGoesOnUnlessItIsToBeDropped() {
    SinkRecord record = sinkRecord(":s :other 1 .");
    assertThat(quads(with(new SparqlConstruct<SinkRecord>(), "query", RENAME).apply(record)))
        .isEmpty();
    assertThat(
            with(new SparqlConstruct<SinkRecord>(), "query", RENAME, "drop.empty", "true")
                .apply(record))
        .isNull();
  }

  @Test
  void aRedeliveredRecordGetsTheSameBlankNodesAndAnotherRecordOthers() {
    SparqlConstruct<SinkRecord> wrap =
        with(new SparqlConstruct<>(), "query", "CONSTRUCT { [] ?p ?s } { ?s ?p ?o }");
    String text = "_:a <urn:p> 1 . _:b <urn:p> 2 . [] <urn:q> 3 .";
    List<Quad> first = quads(wrap.apply(sinkRecord(null, text)));
    assertThat(quads(wrap.apply(sinkRecord(null, text)))).hasSize(3).isEqualTo(first);
    assertThat(quads(wrap.apply(new SinkRecord("t", 1, null, null, null, text, 8))))
        .extracting(Quad::getSubject)
        .doesNotContainAnyElementsOf(first.stream().map(Quad::getSubject).toList());
  }

  @Test
  void theGraphComesFromASettingTheTopicTheKeyOrAHeader() {
    SinkRecord record = sinkRecord(":s :p 1 . :old { :s :p 2 }");
    record.headers().addString("rdf.source", "file:///a.ttl");
    assertThat(moved(record, "graph", "default")).isEqualTo(batch(":s :p 1, 2 .").quads());
    assertThat(moved(record, "graph", NS + "g", "keep.named", "true"))
        .isEqualTo(batch(":g { :s :p 1 } :old { :s :p 2 }").quads());
    assertThat(moved(record, "graph", "urn:{topic}:{key}"))
        .isEqualTo(batch("<urn:t:the%20key> { :s :p 1, 2 }").quads());
    assertThat(moved(record, "graph", "{+header.rdf.source}"))
        .isEqualTo(batch("<file:///a.ttl> { :s :p 1, 2 }").quads());
    assertThatThrownBy(() -> moved(record, "graph", "{+key}"))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("not an absolute IRI");
    assertThatThrownBy(() -> moved(record, "graph", "urn:{offset}"))
        .isInstanceOf(ConfigException.class);
  }

  @Test
  void theKeyBecomesTheSubjectOrTheGraph() {
    SinkRecord record = sinkRecord(":g { :s :p 1 }");
    assertThat(with(new KeyBy<SinkRecord>()).apply(record).key()).isEqualTo(NS + "s");
    KeyBy<SinkRecord> byGraph = with(new KeyBy<>(), "by", "Graph");
    assertThat(byGraph.apply(record).key()).isEqualTo(NS + "g");
    assertThat(byGraph.apply(sinkRecord("")).key()).isEqualTo("the key");
    assertThatThrownBy(() -> byGraph.apply(sinkRecord(":g { :s :p 1 } :h { :s :p 1 }")))
        .isInstanceOf(DataException.class);
  }

  @Test
  void anInvalidRecordFailsWithItsPlaceAndTheReport(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(folder.resolve("my shapes.TTL"), "\uFEFF" + SHAPES.replace("\n", "\r\n"));
    for (ValidateShapes<SinkRecord> validate :
        List.of(
            with(new ValidateShapes<SinkRecord>(), "shapes", SHAPES),
            with(new ValidateShapes<SinkRecord>(), "shapes.file", file.toString()))) {
      SinkRecord valid = sinkRecord(":s :p 1 .");
      assertThat(validate.apply(valid)).isSameAs(valid);
      assertThatThrownBy(() -> validate.apply(sinkRecord(":s :p 1, 2 .")))
          .isInstanceOf(DataException.class)
          .hasMessageContainingAll("offset 7", "<" + NS + "s> at <" + NS + "p>", "maxCount");
    }
    assertThatThrownBy(() -> with(new ValidateShapes<SinkRecord>(), "shapes.file", file + ".ttl"))
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining("my shapes.TTL.ttl");
  }

  @Test
  void textIsParsedAsTheSettingsSay() {
    ParseRdf<SinkRecord> parse = with(new ParseRdf<>(), "input.format", "nquads");
    SinkRecord result =
        parse.apply(sinkRecord(Schema.STRING_SCHEMA, "<urn:s> <urn:p> <urn:o> <urn:g> ."));
    assertThat(result.valueSchema()).isEqualTo(RdfValues.SCHEMA);
    assertThat(quads(result)).isEqualTo(batch("<urn:g> { <urn:s> <urn:p> <urn:o> }").quads());
  }

  @Test
  void tombstonesPassAndPatchesAreRefused() {
    SinkRecord tombstone = sinkRecord(RdfValues.SCHEMA, null);
    SinkRecord patch = sinkRecord(Schema.STRING_SCHEMA, "A <urn:s> <urn:p> 1 .");
    patch.headers().addString("Content-Type", "application/rdf-patch");
    for (Reshape<SinkRecord> reshape :
        List.<Reshape<SinkRecord>>of(
            with(new SparqlConstruct<>(), "query", RENAME),
            with(new SparqlSelect<>(), "query", "SELECT * { ?s ?p ?o }"),
            with(new SetGraph<>(), "graph", "default"),
            with(new KeyBy<>()),
            with(new ValidateShapes<>(), "shapes", SHAPES),
            with(new ParseRdf<>()))) {
      assertThat(reshape.apply(tombstone)).isSameAs(tombstone);
      assertThatThrownBy(() -> reshape.apply(patch)).hasMessageContaining("RDF Patch");
    }
  }

  private static List<Quad> moved(SinkRecord record, String... settings) {
    return quads(with(new SetGraph<SinkRecord>(), settings).apply(record));
  }

  private static List<Quad> quads(SinkRecord record) {
    return RdfValues.toBatch(record).quads();
  }
}
