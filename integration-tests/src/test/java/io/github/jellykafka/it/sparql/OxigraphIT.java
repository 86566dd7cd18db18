package io.github.jellykafka.it.sparql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.it.Deployed;
import io.github.jellykafka.it.OnBothWorkers;
import io.github.jellykafka.it.Rdf;
import io.github.jellykafka.it.Topics;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

class OxigraphIT extends DefaultGraphContract {
  @Override
  RealStore start() throws IOException {
    return RealStore.oxigraph();
  }

  @Override
  String extras() {
    return ":s :p 'x'^^xsd:integer, 'a'@ar--rtl, <<( _:shared :p <<( :a :b 1 )>> )>> .";
  }

  @Override
  List<String> changedValues() {
    return List.of("'300'^^xsd:byte", "'Infinity'^^xsd:double");
  }

  @Test
  @OnBothWorkers
  void onePoisonRecordAmongTenThousandReachesTheDeadLetterQueueAlone() {
    String topic = Topics.shared().create("sparql-poison", 1);
    String deadLetters = Topics.shared().create("sparql-dead", 1);
    int poison = 6_789;
    // Only the store can tell that this IRI is bad, so the batch has to be split to find it.
    List<ProducerRecord<byte[], byte[]>> records =
        IntStream.range(0, 10_000)
            .mapToObj(
                i ->
                    Flows.record(
                        topic,
                        null,
                        i == poison
                            ? ":s :p 'first', <http://example.org/%zz> ."
                            : ":s :p " + i + " ."))
            .toList();
    Topics.shared().send(records);

    Flows.drain(
        Flows.sparqlSink(
            store.sink(true),
            topic,
            "sparql.graph=urn:ex:poisoned",
            "errors.tolerance=all",
            "errors.deadletterqueue.topic.name=" + deadLetters,
            "errors.deadletterqueue.context.headers.enable=true"));

    assertThat(Topics.shared().read(deadLetters))
        .singleElement()
        .satisfies(
            letter -> {
              assertThat(letter.value()).isEqualTo(records.get(poison).value());
              assertThat(letter.headers().lastHeader("__connect.errors.exception.message").value())
                  .asString(UTF_8)
                  .contains("offset " + poison, "answered 400");
            });
    String others =
        IntStream.range(0, 10_000)
            .filter(i -> i != poison)
            .mapToObj(i -> ":s :p " + i + " . ")
            .collect(Collectors.joining());
    Rdf.assertIsomorphic(Flows.trig(others), read("sparql.graph=urn:ex:poisoned"));
  }

  @Test
  void aDefaultGraphThatHoldsEveryNamedTripleIsStillItsOwn() {
    empty();
    String data = ":s :p 1, 2 . :g { :s :p 1 }";
    load(true, data);

    assertHolds(data);
  }

  @Test
  void withAUnionDefaultGraphOnlyTheNamedGraphsCanBeExported() throws Exception {
    try (RealStore union = RealStore.oxigraph("--union-default-graph")) {
      send(union.sink(true), null, DATASET);
      String topic = Topics.shared().create("sparql-out", 1);

      try (Deployed source = Deployed.connector(Flows.sparqlSource(union, topic))) {
        assertThat(source.awaitFailure()).contains("sparql.export.default.graph=false");
      }

      assertThat(Topics.shared().read(topic)).isEmpty();
      Rdf.assertIsomorphic(
          Flows.trig(NAMED),
          Flows.statementsOf(Flows.export(union, "sparql.export.default.graph=false")));
    }
  }
}
