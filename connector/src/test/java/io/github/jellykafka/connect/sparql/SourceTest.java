package io.github.jellykafka.connect.sparql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.connect.RecordPieces;
import java.io.IOException;
import java.util.Map;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.DatasetGraphFactory;
import org.apache.jena.sparql.exec.QueryExec;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The source against a real store. */
class SourceTest {
  private static final String DATA =
      """
      :a :p 1, 'x\\\\u0041'@en ; :q [ :p 2 ] ; :knows :b . :b :p 3 ; :r <<( :a :p _:n )>> . _:n :p 4 .
      :g { :a :p 5 . _:n :p 6 } :h { :a :p 7 }
      """;
  private static final String CHANGES =
      "sparql.query=" + Fuseki.query("CONSTRUCT { ?s :p ?o } WHERE { ?s :p ?o ; :at ?t }");
  private static final String BY_TIME = "sparql.watermark.variable=t";
  private static final String OFTEN = "sparql.interval.ms=20";

  @AutoClose private static final Fuseki FUSEKI = new Fuseki();

  @BeforeEach
  void clear() {
    FUSEKI.clear();
  }

  @Test
  void leavesOutWhatASinkIsTryingOut() {
    FUSEKI.add(":g { :s :p 1 } <urn:jelly-kafka:scratch> { :s :p 2 }");

    assertThat(Source.read(FUSEKI.url()).quads()).isEqualTo(Fuseki.trig(":g { :s :p 1 }"));
  }

  @Test
  void exportsTheDefaultGraphOfAnUnknownStoreOnceItProvesNoUnion() throws IOException {
    FUSEKI.add(":s :p 1 . :g { :s :p 1 }");
    try (MockServer store = new MockServer(call -> MockServer.forward(call, FUSEKI))) {
      assertThatThrownBy(() -> Source.read(store.url())).hasMessageContaining("may be their union");

      FUSEKI.add(":g { :s :p 2 }");
      assertThat(Source.read(store.url()).quads())
          .containsExactlyInAnyOrderElementsOf(FUSEKI.quads());
    }
  }

  @Test
  void exportsADatasetAsPiecesOfKeyedGraphs() {
    FUSEKI.add(DATA);
    Source source = Source.read(FUSEKI.url(), "record.max.statements=3");
    Fuseki.assertIsomorphic(source.quads(), Fuseki.trig(DATA));
    assertThat(source.records)
        .extracting(
            record ->
                record.key()
                    + (record.headers().lastWithName(RecordPieces.CONTINUES_HEADER) == null
                        ? ""
                        : "+"))
        .startsWith("default", "default+", "default+")
        .contains("urn:x:g", "urn:x:h")
        .hasSize(5);
    assertThat(source.records)
        .extracting(record -> record.sourceOffset().get("complete"))
        .map(String::valueOf)
        .containsExactly("false", "false", "false", "false", "true");
  }

  @Test
  void aRecordThatTheWorkerDropsStopsTheTaskBeforeTheOffsetMoves() {
    FUSEKI.add(DATA);
    try (Source source = new Source(null, FUSEKI.url(), "record.max.statements=3")) {
      source.next().drop(source.records.get(1));

      assertThatThrownBy(source::poll).hasMessageContaining("did not reach Kafka");
      assertThat(source.offset().get("complete")).isEqualTo(false);
    }
  }

  @Test
  void exportsAGraphAsTriplesOrIntoAnotherGraph() {
    FUSEKI.add(DATA);
    Source plain = Source.read(FUSEKI.url(), "sparql.graph=urn:x:h");
    assertThat(plain.quads()).isEqualTo(Fuseki.trig(":a :p 7 ."));
    assertThat(plain.records.get(0).key()).isEqualTo("urn:x:h");
    Source moved = Source.read(FUSEKI.url(), "sparql.graph=urn:x:h", "sparql.target.graph=urn:x:i");
    assertThat(moved.quads()).isEqualTo(Fuseki.trig(":i { :a :p 7 }"));
    assertThat(moved.records.get(0).key()).isEqualTo("urn:x:i");
    assertThat(Source.read(FUSEKI.url(), "sparql.export.default.graph=false").quads()).hasSize(3);
  }

  @Test
  void completesAnEmptyResultWithAnEmptyRecord() {
    assertThat(Source.read(FUSEKI.url(), "sparql.graph=urn:x:h").records)
        .singleElement()
        .matches(record -> record.key().equals("urn:x:h"));
    assertThat(Source.read(FUSEKI.url()).records)
        .singleElement()
        .matches(record -> record.key() == null);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CONSTRUCT WHERE { ?s ?p ?o }",
        "CONSTRUCT { ?s :to [ :v ?o ; :w [] ] } WHERE { ?s :p ?o }",
        "CONSTRUCT { ?s :v ?o } WHERE { ?s :q [ :p ?o ] . FILTER EXISTS { ?s :knows [] } }",
        "CONSTRUCT { ?s :v ?o } WHERE { ?s :q/:p ?o { SELECT ?s { ?s :knows [] } } }",
        "CONSTRUCT { ?s :v ?o } WHERE { ?s :p ?o FILTER isNumeric(?o) } ORDER BY DESC(?o) OFFSET 1 LIMIT 2",
        "CONSTRUCT { ?s a :Many } WHERE { ?s ?p ?o } GROUP BY ?s HAVING (COUNT(*) > 2)",
        "CONSTRUCT { ?s :v ?o, ?v } WHERE { ?s :p ?o } VALUES (?s ?v) { (:b 9) }",
        "CONSTRUCT { ?s ?p ?o } FROM :g FROM :h WHERE { ?s ?p ?o }",
        "CONSTRUCT { GRAPH ?g { ?s :v ?o } } FROM NAMED :h WHERE { GRAPH ?g { ?s ?p ?o } }",
        "CONSTRUCT { :a :says <<( ?s :p ?o )>> ; :t ?t } WHERE { :b :r ?t, <<( ?s :p ?o )>> }",
        "CONSTRUCT { ?s :has 1 } WHERE { ?s :p 'x\\\\\\u00750041'@en }",
        "CONSTRUCT { :a :b [] } WHERE { :a :knows :b }",
        "BASE <http://example.org/> CONSTRUCT { <s> <p> ?o } WHERE { BIND(IRI('o') AS ?o) }",
        "CONSTRUCT { :a :b :c } WHERE { }",
        "DESCRIBE :b",
        "DESCRIBE ?s WHERE { ?s :knows [] }"
      })
  void givesWhatTheStoreItselfMakesOfAQuery(String text) {
    FUSEKI.add(DATA);
    String query = Fuseki.query(text);
    DatasetGraph expected;
    try (QueryExec execution = QueryExec.service(FUSEKI.url()).query(query).build()) {
      expected =
          text.startsWith("DESCRIBE")
              ? DatasetGraphFactory.wrap(execution.describe())
              : execution.constructDataset();
    }
    assertThat(expected.isEmpty()).isFalse();
    Fuseki.assertIsomorphic(
        Source.read(FUSEKI.url(), "sparql.query=" + query).quads(), RdfBatch.of(expected).quads());
  }

  @Test
  void leavesOutWhatASolutionDoesNotMakeRdf() {
    FUSEKI.add(":a :p 1 ; :knows :b . :b :p 2 .");
    String query =
        "CONSTRUCT { ?o :back ?s . ?s :k ?k . ?s :never ?n . ?s ?o 1 . GRAPH ?k { ?s :in 1 } } WHERE { ?s :p ?o OPTIONAL { ?s :knows ?k } }";
    assertThat(Source.read(FUSEKI.url(), "sparql.query=" + Fuseki.query(query)).quads())
        .isEqualTo(Fuseki.trig(":a :k :b . :b { :a :in 1 }"));
  }

  @Test
  void restoresOnlyItsOwnSkolemIris() {
    FUSEKI.add(
        "PREFIX b: <urn:jelly-kafka:genid:> b:g { b:a :p <<( b:a :p b:c%2Ed )>>, b:c.d, <urn:other:genid:a> }");
    assertThat(Source.read(FUSEKI.url()).quads())
        .containsExactlyInAnyOrderElementsOf(
            Fuseki.trig(
                "_:g { _:a :p <<( _:a :p _:c.d )>>, <urn:jelly-kafka:genid:c.d>, <urn:other:genid:a> }"));
  }

  @Test
  void labelsBlankNodesAlikeOnlyInEqualReplies() {
    FUSEKI.add("_:a :p 1 .");
    Node first = Source.read(FUSEKI.url()).quads().get(0).getSubject();
    assertThat(Source.read(FUSEKI.url()).quads().get(0).getSubject()).isEqualTo(first);
    FUSEKI.clear();
    FUSEKI.add("_:other :p 2 .");
    assertThat(Source.read(FUSEKI.url()).quads().get(0).getSubject()).isNotEqualTo(first);
  }

  @Test
  void readsOnceOrAgainOnAnInterval() throws InterruptedException {
    FUSEKI.add(":a :p 1 .");
    Map<String, ?> offset = Source.read(FUSEKI.url()).offset();
    try (Source once = new Source(offset, FUSEKI.url());
        Source often = new Source(offset, FUSEKI.url(), OFTEN)) {
      assertThat(often.next().next().quads()).hasSize(1);
      assertThat(once.poll()).isFalse();
    }
  }

  @Test
  void losesNothingOnTiesAndRepeatsOnlyWhenOneJoins() {
    FUSEKI.add(
        ":a :p 1 ; :at '2024-01-01T09:00:00Z'^^xsd:dateTime . :b :p 2 ; :at '2024-01-01T10:00:00Z'^^xsd:dateTime .");
    Map<String, ?> offset;
    try (Source source = new Source(null, FUSEKI.url(), CHANGES, BY_TIME, OFTEN)) {
      assertThat(source.next().quads()).hasSize(2);
      assertThat(source.records.get(0).key()).isNull();
      FUSEKI.add(":c :p 3 ; :at '2024-01-01T08:00:00-02:00'^^xsd:dateTime .");
      assertThat(source.next().quads())
          .containsExactlyInAnyOrderElementsOf(Fuseki.trig(":b :p 2 . :c :p 3 ."));
      offset = source.offset();
    }
    FUSEKI.add(":d :p 4 ; :at '2024-01-01T09:00:00.001-01:00'^^xsd:dateTime .");
    try (Source restarted = new Source(offset, FUSEKI.url(), CHANGES, BY_TIME, OFTEN)) {
      assertThat(restarted.next().quads()).isEqualTo(Fuseki.trig(":d :p 4 ."));
    }
  }

  /** Users' offset topics hold this, so every later release must read it the same way. */
  @Test
  void resumesFromAStoredOffset() {
    FUSEKI.add(":a :p 1 ; :at 9 . :b :p 2 ; :at 10 .");
    Source first = Source.read(FUSEKI.url(), CHANGES, BY_TIME);
    Map<String, ?> stored =
        Map.of(
            "complete",
            true,
            "readAt",
            1700000000000L,
            "statements",
            2L,
            "watermark",
            "\"10\"^^<http://www.w3.org/2001/XMLSchema#integer>",
            "ties",
            "4ab8d270f84fbdbd");
    assertThat(first.offset())
        .usingRecursiveComparison()
        .ignoringFields("readAt")
        .isEqualTo(stored);
    assertThat(first.records.get(0).sourcePartition())
        .isEqualTo(Map.of("source", FUSEKI.url() + "#Pcun0pO4361k"));
    FUSEKI.add(":c :p 3 ; :at 11 .");
    try (Source source = new Source(stored, FUSEKI.url(), CHANGES, BY_TIME, OFTEN)) {
      assertThat(source.next().quads()).isEqualTo(Fuseki.trig(":c :p 3 ."));
    }
  }

  @Test
  void bindsAStringWatermarkAsATerm() {
    String hostile = "'m\" , true)) } # \\\\\\u00750022'";
    FUSEKI.add(":a :p 1 ; :at 'a' . :b :p 2 ; :at " + hostile + " . :c :p 3 ; :at 'z' .");
    assertThat(
            Source.read(FUSEKI.url(), CHANGES, BY_TIME, "sparql.watermark.initial=" + hostile)
                .quads())
        .containsExactlyInAnyOrderElementsOf(Fuseki.trig(":b :p 2 . :c :p 3 ."));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"\"late\" | have no order", ":late | must be a number"})
  void failsOnAWatermarkThatItWouldOtherwisePassOver(String value, String message) {
    FUSEKI.add(":a :p 1 ; :at " + value + " .");
    assertThatThrownBy(
            () -> Source.read(FUSEKI.url(), CHANGES, BY_TIME, "sparql.watermark.initial=1"))
        .hasMessageContaining(message);
  }

  @Test
  void failsOnAStatementThatFitsNoRecord() {
    FUSEKI.add(":a :p '" + "x".repeat(2000) + "' .");
    assertThatThrownBy(() -> Source.read(FUSEKI.url(), "record.max.bytes=2000"))
        .hasMessageContaining("urn:x:a", "record.max.bytes");
  }
}
