package io.github.jellykafka.connect.sparql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What each mode does to a real store, over both protocols. */
class SinkModesTest {
  private static final String UPDATE = "sparql.update.url=";
  private static final String GRAPH_STORE = "sparql.graph.store.url=";
  private static final String REPLACE = "sparql.mode=replace";

  @AutoClose private static final Fuseki FUSEKI = new Fuseki();

  @BeforeEach
  void clear() {
    FUSEKI.clear();
  }

  @ParameterizedTest
  @ValueSource(strings = {UPDATE, GRAPH_STORE})
  void addsToDefaultAndNamedGraphs(String protocol) {
    String data =
        ":s :p 1 . :g { :s :p 'é'@en-GB, 'x'@ar--rtl } <urn:x:é?a=b&c#d> { :s :p <<( :a :b 01 )>> } :s :p 2 .";
    try (Sink sink = new Sink(protocol + FUSEKI.url())) {
      sink.add(data).add("").add("key", null).flush();
    }
    FUSEKI.assertHolds(data);
  }

  @ParameterizedTest
  @ValueSource(strings = {UPDATE, GRAPH_STORE})
  void putsStatementsWithoutAGraphInTheChosenOne(String protocol) {
    try (Sink sink = new Sink(protocol + FUSEKI.url(), "sparql.graph=urn:x:é&h")) {
      sink.add(":s :p 1 .").flush();
    }
    FUSEKI.assertHolds("<urn:x:é&h> { :s :p 1 }");
  }

  @ParameterizedTest
  @ValueSource(strings = {UPDATE, GRAPH_STORE})
  void keepsABlankNodeOneNodeAcrossRequestsAndRepeats(String protocol) {
    try (Sink sink = new Sink(protocol + FUSEKI.url())) {
      sink.add("_:a :p 1 .")
          .flush()
          .add("_:a { _:a :p <<( _:a :p _:b.c )>> }")
          .flush()
          .add("_:a :p 1 .")
          .flush();
    }
    FUSEKI.assertHolds(
        "PREFIX b: <urn:jelly-kafka:genid:> b:a :p 1 . b:a { b:a :p <<( b:a :p b:b%2Ec )>> }");
  }

  @ParameterizedTest
  @ValueSource(strings = {UPDATE, GRAPH_STORE})
  void leavesBlankNodesBlankOnRequest(String protocol) {
    String data = ":g { _:a :p _:b . _:b :p 1 }";
    try (Sink sink = new Sink(protocol + FUSEKI.url(), REPLACE, "sparql.blank.nodes=keep")) {
      sink.add("urn:x:g", data).flush().add("urn:x:g", data);
      sink.continuing("urn:x:g", "_:b :p 2 .").patch("A _:b <urn:x:p> 3 <urn:x:g> .").flush();
      assertThat(sink.deadLetters).containsOnlyKeys(2L, 3L);
    }
    Fuseki.assertIsomorphic(FUSEKI.quads(), Fuseki.trig(data));
  }

  @ParameterizedTest
  @ValueSource(strings = {UPDATE, GRAPH_STORE})
  void compressesOnRequest(String protocol) {
    try (Sink sink = new Sink(protocol + FUSEKI.url(), "sparql.http.gzip=true")) {
      sink.add(":s :p 1 .").flush();
    }
    FUSEKI.assertHolds(":s :p 1 .");
  }

  @Test
  void deletesWhatItAdded() {
    try (Sink adding = new Sink(UPDATE + FUSEKI.url());
        Sink deleting = new Sink(UPDATE + FUSEKI.url(), "sparql.mode=delete")) {
      adding.add(":s :p 1, 2, _:a . :g { :s :p 1, 2 }").flush();
      deleting.add(":s :p 1, _:a . :g { :s :p 2 }").flush();
    }
    FUSEKI.assertHolds(":s :p 2 . :g { :s :p 1 }");
  }

  @ParameterizedTest
  @ValueSource(strings = {UPDATE, GRAPH_STORE})
  void replacesAndDropsOnlyTheGraphOfTheKey(String protocol) {
    FUSEKI.add(":s :p 0 . :a { :s :p 0 } :b { :s :p 0 } :c { :s :p 0 } :d { :s :p 0 }");
    try (Sink sink = new Sink(protocol + FUSEKI.url(), REPLACE)) {
      sink.add("urn:x:a", ":s :p 1 .").add("<urn:x:a>".getBytes(UTF_8), ":a { :s :p 2 }");
      sink.add("urn:x:b", null).add("urn:x:c", "").add("urn:x:absent", null).flush();
      FUSEKI.assertHolds(":s :p 0 . :a { :s :p 2 } :d { :s :p 0 }");
      sink.add("default", ":s :p 3 .").flush();
      FUSEKI.assertHolds(":s :p 3 . :a { :s :p 2 } :d { :s :p 0 }");
      sink.add("default", null).flush();
    }
    FUSEKI.assertHolds(":a { :s :p 2 } :d { :s :p 0 }");
  }

  @ParameterizedTest
  @ValueSource(strings = {UPDATE, GRAPH_STORE})
  void endsWithTheLastVersionWholeWhereverBatchesEndAndRedeliveryStarts(String protocol) {
    Random random = new Random(7);
    for (int round = 0; round < 12; round++) {
      FUSEKI.clear();
      List<Consumer<Sink>> log = new ArrayList<>();
      Map<String, String> expected = new HashMap<>();
      for (int i = 0; i < 12; i++) {
        String graph = "urn:x:" + random.nextInt(3);
        String data = "<" + graph + "> { :s :p " + i + " } ";
        int kind = random.nextInt(6);
        if (kind == 0) {
          log.add(sink -> sink.add(graph, null));
          expected.remove(graph);
        } else if (kind < 3 || !expected.containsKey(graph)) {
          log.add(sink -> sink.add(graph, data));
          expected.put(graph, data);
        } else {
          log.add(sink -> sink.continuing(graph, data));
          expected.merge(graph, data, String::concat);
        }
      }
      int crash = 1 + random.nextInt(log.size());
      for (List<Consumer<Sink>> run :
          List.of(log.subList(0, crash), log.subList(random.nextInt(crash + 1), log.size()))) {
        try (Sink sink =
            new Sink(
                protocol + FUSEKI.url(),
                REPLACE,
                "sparql.batch.bytes=" + (1 + random.nextInt(1500)))) {
          run.forEach(record -> record.accept(sink));
          sink.flush();
        }
      }
      FUSEKI.assertHolds(String.join("", expected.values()));
    }
  }

  @Test
  void refusesToReplaceWithoutAFittingKey() {
    FUSEKI.add(":a { :s :p 0 }");
    try (Sink sink = new Sink(GRAPH_STORE + FUSEKI.url(), REPLACE, "sparql.graph=urn:x:a")) {
      sink.add(":s :p 1 .").add("a", ":s :p 1 .").add("urn:x:a", ":b { :s :p 1 }").add(7, null);
      sink.add("urn:x:a> ; DROP ALL #", null).flush();
      assertThat(sink.deadLetters.values())
          .satisfiesExactly(
              message -> assertThat(message).contains("offset 0 of t-0", "key", "missing"),
              message -> assertThat(message).contains("must be absolute"),
              message -> assertThat(message).contains("another graph"),
              message -> assertThat(message).contains("Integer"),
              message -> assertThat(message).contains("U+003E"));
    }
    FUSEKI.assertHolds(":a { :s :p 0 }");
  }

  @Test
  void doesNotMixVersionsWhenAFirstPieceIsSetAside() {
    FUSEKI.add(":a { :s :p 0 }");
    try (Sink sink = new Sink(GRAPH_STORE + FUSEKI.url(), REPLACE)) {
      sink.add("urn:x:a", ":b { :s :p 1 }").flush();
      FUSEKI.assertHolds(":a { :s :p 0 }");
      sink.continuing("urn:x:a", ":s :p 2 .").flush().continuing("urn:x:a", ":s :p 3 .").flush();
    }
    FUSEKI.assertHolds(":a { :s :p 2, 3 }");
  }

  @Test
  void appliesPatchesInOrderAmongOtherRecords() {
    try (Sink sink = new Sink(GRAPH_STORE + FUSEKI.url(), UPDATE + FUSEKI.url())) {
      sink.add(":s :p 1, 2 . _:n :p 1 .")
          .patch(
              """
              \uFEFFH id <uuid:1> .\r
              TX .
              PA "x" "urn:x:" .
              D <urn:x:s> <urn:x:p> 1 .
              D <_:n> <urn:x:p> 1 .
              A <urn:x:s> <urn:x:p> 3 <urn:x:g> .
              D <urn:x:s> <urn:x:p> 3 <urn:x:g> .
              A _:n <urn:x:p> <<( _:m <urn:x:p> true )>> <urn:x:g> .
              TC .
              TX .
              D <urn:x:s> <urn:x:p> 2 .
              TA .
              """)
          .add(":s :p 5 .")
          .header("Content-Type", "application/rdf-patch")
          .flush();
      assertThat(sink.deadLetters).isEmpty();
    }
    FUSEKI.assertHolds(
        ":s :p 2, 5 . :g { <urn:jelly-kafka:genid:n> :p <<( <urn:jelly-kafka:genid:m> :p 'true'^^xsd:boolean )>> }");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "TX .\nA <urn:a> <urn:b> 1 .",
        "A <urn:a> <urn:b> 1 .\nA <urn:a> <urn:b",
        "A <urn:a> <urn:b> 12",
        "DROP ALL",
        "D ?s <urn:b> 1 .",
        "A x:a x:b 1 .",
        "A <urn:a> <urn:b> '1'^^xsd:int .",
        "H id <urn:i>\nA <urn:a> <urn:b> 1 ."
      })
  void appliesNothingOfABrokenPatch(String patch) {
    try (Sink sink = new Sink(UPDATE + FUSEKI.url(), "sparql.mode=patch")) {
      sink.addValue(null, patch)
          .addValue(null, "A <urn:x:s> <urn:x:p> 1 .".getBytes(UTF_8))
          .flush();
      assertThat(sink.deadLetters).containsOnlyKeys(0L);
    }
    FUSEKI.assertHolds(":s :p 1 .");
  }

  @Test
  void failsOnAPatchThatTheGraphStoreProtocolCannotApply() {
    try (Sink sink = new Sink(GRAPH_STORE + FUSEKI.url())) {
      assertThatThrownBy(() -> sink.patch("D <urn:a> <urn:b> 1 .").flush())
          .hasMessageContaining("set sparql.update.url");
    }
  }

  @Test
  void deletesFromTheDefaultGraphOfAnUnknownStoreOnlyIfItIsSaidToBeStandard() throws IOException {
    FUSEKI.add(":s :p 1 .");
    try (MockServer store = new MockServer(call -> MockServer.forward(call, FUSEKI));
        Sink unsure = new Sink(UPDATE + store.url(), "sparql.mode=delete");
        Sink sure =
            new Sink(UPDATE + store.url(), "sparql.mode=delete", "sparql.store.type=generic")) {
      assertThatThrownBy(() -> unsure.add(":s :p 1 .").flush())
          .hasMessageContaining("sparql.store.type");
      FUSEKI.assertHolds(":s :p 1 .");

      sure.add(":s :p 1 .").flush();
    }
    FUSEKI.assertHolds("");
  }

  @Test
  void postsEachGraphAloneToAStoreThatMayNotTakeQuads() throws IOException {
    try (MockServer store = new MockServer(call -> MockServer.forward(call, FUSEKI));
        Sink sink = new Sink(GRAPH_STORE + store.url(), "sparql.batch.linger.ms=200")) {
      sink.add(":s :p 'é' .").add(":a { :s :p 2 }").add(":s :p 3 .").flush();
      List<MockServer.Call> writes =
          store.calls.stream().filter(call -> !call.method().equals("GET")).toList();
      assertThat(writes)
          .extracting(call -> call.uri().getQuery())
          .containsExactly("default", "graph=urn:x:a");
      MockServer.Call first = writes.get(0);
      assertThat(first.body()).startsWith("<urn:x:s> <urn:x:p> \"é\" .\n").hasLineCount(2);
      assertThat(first.header("Content-Type")).isEqualTo("text/turtle; charset=utf-8");
      assertThat(first.header("User-Agent")).startsWith("jelly-kafka/");
      assertThat(first.header("Upgrade")).isNull();
    }
  }
}
