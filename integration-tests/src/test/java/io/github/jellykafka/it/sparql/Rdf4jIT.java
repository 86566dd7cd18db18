package io.github.jellykafka.it.sparql;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.it.Deployed;
import io.github.jellykafka.it.Topics;
import io.github.jellykafka.it.sparql.Mask.Hides;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class Rdf4jIT extends DefaultGraphContract {
  @Override
  RealStore start() throws IOException {
    return Tomcat.rdf4j();
  }

  @Override
  String extras() {
    return ":s :p 007, 'x'^^xsd:integer .";
  }

  @Override
  List<String> changedValues() {
    return List.of();
  }

  @Test
  void itsOwnGraphStoreEndpointServesToo() {
    empty();
    load(true, DATASET);
    Map<String, String> service =
        Map.of("sparql.graph.store.url", store.queryUrl() + "/rdf-graphs/service");

    replace(service, "default", ":s :p 'new' .");
    replace(service, "urn:ex:a", null);

    assertHolds(":s :p 'new' . :b { :s :p 'both' }");
  }

  @Test
  void anEmptyRepositoryKeepsGraphsApartWhateverTheTypeSays() throws Exception {
    empty();
    try (RealStore masked = Mask.over(store, Hides.ERROR_TEXTS)) {
      send(masked.sink(true), null, DATASET, "sparql.store.type=fuseki");
    }
    assertHolds(DATASET);
  }

  @Test
  void whenItCannotBeRecognisedItsDefaultGraphNeedsTheType() throws Exception {
    empty();
    load(true, DATASET);
    String topic = Topics.shared().create("sparql-unknown", 1);
    Topics.shared().send(List.of(Flows.record(topic, null, ":s :p 'both' .")));
    String out = Topics.shared().create("sparql-out", 1);

    try (RealStore masked = Mask.over(store, Hides.ERROR_TEXTS)) {
      for (Map<String, String> settings :
          List.of(
              Flows.sparqlSink(masked.sink(false), topic, "sparql.mode=delete"),
              Flows.sparqlSource(masked, out),
              Flows.sparqlSource(masked, out, "sparql.store.type=fuseki"))) {
        try (Deployed connector = Deployed.connector(settings)) {
          assertThat(connector.awaitFailure()).contains("default graph", "sparql.store.type");
        }
      }
      assertThat(Topics.shared().read(out)).isEmpty();
      assertHolds(DATASET);

      String type = "sparql.store.type=graphdb";
      Flows.drain(Flows.sparqlSink(masked.sink(false), topic, "sparql.mode=delete", type));
      assertThat(Flows.statementsOf(Flows.export(masked, type)))
          .containsExactlyInAnyOrderElementsOf(read())
          .hasSize(4);
    }
    assertHolds(NAMED + ":s :p 'default' .");
  }

  @Test
  void aGraphWithTheNameOfItsDefaultGraphIsABadRecord() {
    assertThat(failureOf(store.sink(false), "http://rdf4j.org/schema/rdf4j#nil", null))
        .contains("own name for its default graph");
  }

  @Test
  void thousandsOfTriplesAreDeletedFromTheDefaultGraphAtOnce() {
    empty();
    String many =
        IntStream.range(0, 10_000)
            .mapToObj(i -> ":s :p " + i + " . ")
            .collect(Collectors.joining());
    load(true, many + NAMED);

    load(false, many, "sparql.mode=delete");

    assertHolds(NAMED);
  }
}
