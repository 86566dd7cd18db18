package io.github.jellykafka.it.sparql;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.it.Rdf;
import io.github.jellykafka.it.Topics;
import io.github.jellykafka.it.sparql.Mask.Hides;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BlazegraphIT extends DefaultGraphContract {
  @Override
  RealStore start() throws IOException {
    return Tomcat.blazegraph(true);
  }

  @Override
  String extras() {
    return ":s :p 123456789012345678901234567890123456789012345678901234567890 .";
  }

  @Override
  List<Boolean> protocols() {
    return List.of(false);
  }

  @Override
  String fineDetail() {
    return "";
  }

  @Override
  boolean changesRealData() {
    return true;
  }

  @Override
  List<String> changedValues() {
    return List.of(
        "'2024-01-02T03:04:05.1234Z'^^xsd:dateTime",
        "'2024-01-02T03:04:05'^^xsd:dateTime",
        "'2024-01-02+05:30'^^xsd:date",
        "'12024'^^xsd:gYear",
        "'--02-29'^^xsd:gMonthDay",
        "'-0.0'^^xsd:double");
  }

  @Test
  void textThatItWouldTakeForOtherTextIsABadRecord() {
    empty();
    load(false, ":g { :s :p 'cooperate' }");
    String twin = ":s :q 'co\\u00ADoperate' .";

    assertThat(failureOf(store.sink(false), "urn:ex:h", twin)).contains("U+00AD");

    load(false, twin, "sparql.changed.values=accept");
    assertHolds(":g { :s :p 'cooperate' } :s :q 'cooperate' .");
  }

  @Test
  void itsUrlIsRefusedAsAGraphStoreWhateverItLooksLike() throws Exception {
    empty();
    load(false, DATASET);
    try (RealStore masked = Mask.over(store, Hides.ERROR_TEXTS)) {
      for (String url : List.of(store.updateUrl(), masked.updateUrl())) {
        Map<String, String> sink =
            Map.of("sparql.graph.store.url", url, "sparql.store.type", "fuseki");
        assertThat(failureOf(sink, "urn:ex:a", null)).contains("sparql.update.url");
        assertThat(failureOf(sink, null, ":c { :s :p 1 } :d { :s :p 2 }", "sparql.mode=add"))
            .contains("sparql.update.url");
      }
    }
    assertHolds(DATASET);
  }

  @Test
  void aReceiptForAThousandReplacementsIsReadToItsEnd() {
    empty();
    String topic = Topics.shared().create("sparql-receipt", 1);
    Topics.shared()
        .send(
            IntStream.range(0, 1000)
                .mapToObj(i -> Flows.record(topic, "urn:ex:g" + i, ":s :p " + i + " ."))
                .toList());

    Flows.drain(
        Flows.sparqlSink(
            store.sink(false), topic, "sparql.mode=replace", "sparql.batch.linger.ms=2000"));

    assertThat(read()).hasSize(1000);
  }

  @Test
  void anErrorIsReadWithoutTheUpdateThatItRepeats() {
    String misleading = "'" + "plain default graph ".repeat(10_000) + "'";

    assertThat(
            failureOf(
                store.sink(false),
                "urn:ex:g",
                ":s :p " + misleading + ", 'yes'^^xsd:boolean .",
                "sparql.changed.values=accept",
                "sparql.retry.backoff.ms=1"))
        .contains("offset 0", "Not a legal boolean value: yes");
  }

  @Test
  void aNamespaceWithoutNamedGraphsIsWrittenAndRead() throws IOException {
    RealStore triples = Tomcat.blazegraph(false);

    send(triples.sink(false), null, ":s :p 1, 2 .");
    send(triples.sink(false), null, ":s :p 1 .", "sparql.mode=delete");

    Rdf.assertIsomorphic(Flows.trig(":s :p 2 ."), Flows.statementsOf(Flows.export(triples)));
  }
}
