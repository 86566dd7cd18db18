package io.github.jellykafka.it.sparql;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.it.Deployed;
import io.github.jellykafka.it.OnBothWorkers;
import io.github.jellykafka.it.Rdf;
import io.github.jellykafka.it.Topics;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VirtuosoIT extends VirtuosoContract {
  @Override
  RealStore start() throws IOException {
    return RealStore.virtuoso(1_000_000);
  }

  @Override
  String extras() {
    return ":precise { :s :p '1234567.123456789'^^xsd:double }";
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  @OnBothWorkers
  void aRefusedReplacementLeavesTheOldGraph(boolean graphStore) {
    String topic = Topics.shared().create("sparql-replace", 1);
    String deadLetters = Topics.shared().create("sparql-dead", 1);
    String graph = "urn:ex:" + topic;
    Topics.shared()
        .send(
            List.of(
                Flows.record(topic, graph, ":s :p 1 ."),
                Flows.record(topic, graph, ":s :p 2 ."),
                Flows.record(
                    topic,
                    graph,
                    ":s :p 3, 'nowhere'^^<http://www.openlinksw.com/schemas/virtrdf#Geometry> .")));

    Flows.drain(
        Flows.sparqlSink(
            store.sink(graphStore),
            topic,
            "sparql.mode=replace",
            "sparql.changed.values=accept",
            "errors.tolerance=all",
            "errors.deadletterqueue.topic.name=" + deadLetters,
            "sparql.retry.backoff.ms=1"));

    assertThat(Topics.shared().read(deadLetters)).hasSize(1);
    Rdf.assertIsomorphic(Flows.trig(":s :p 2 ."), read("sparql.graph=" + graph));
  }

  /** The update takes two requests, and the upload is kept up to the statement that fails. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void nothingOfARefusedRecordIsWritten(boolean graphStore) {
    String graph = "urn:ex:refused-" + graphStore;
    String good =
        IntStream.range(0, 600).mapToObj(i -> ":s :p " + i + " . ").collect(Collectors.joining());

    assertThat(
            failureOf(
                store.sink(graphStore),
                null,
                good + ":s :p 'x'@ar--rtl .",
                "sparql.mode=add",
                "sparql.graph=" + graph,
                "sparql.retry.backoff.ms=1"))
        .contains("offset 0");

    assertThat(read("sparql.graph=" + graph)).isEmpty();
  }

  @Test
  void equalNumbersThatItWouldMergeAreABadRecord() {
    String numbers = ":s :p 1, 1.0e0 .";
    assertThat(failureOf(store.sink(true), "urn:ex:merged", numbers)).contains("only one of");

    load(true, numbers, "sparql.graph=urn:ex:merged", "sparql.changed.values=accept");
    assertThat(read("sparql.graph=urn:ex:merged")).hasSize(1);
  }

  @Test
  @OnBothWorkers
  void saysWhatIsWrongWithTheSettings() {
    String topic = Topics.shared().create("sparql-wrong", 1);
    Topics.shared().send(List.of(Flows.record(topic, null, ":s :p 1 .")));
    Map<Map<String, String>, String> messages =
        Map.of(
            Flows.sparqlSink(store.sink(true), topic), "set sparql.graph",
            Flows.sparqlSink(store.sink(false), topic), "set sparql.graph",
            Flows.sparqlSink(store.sink(true), topic, "sparql.auth.password=wrong"),
                "Check the credentials",
            Flows.sparqlSink(
                    Map.of("sparql.update.url", store.queryUrl()), topic, "sparql.graph=urn:ex:g"),
                "Check the credentials");
    messages.forEach(
        (settings, message) -> {
          try (Deployed sink = Deployed.connector(settings)) {
            assertThat(sink.awaitFailure()).contains(message);
          }
        });
  }
}
