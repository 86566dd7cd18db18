package io.github.jellykafka.it.sparql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.it.Rdf;
import io.github.jellykafka.it.Topics;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What must also hold on a store with a default graph, be that a union in its queries or not. */
abstract class DefaultGraphContract extends StoreContract {
  static final String NAMED = ":a { :s :p 'both', 'named' } :b { :s :p 'both' } ";
  static final String DATASET = ":s :p 'both', 'default' . " + NAMED;

  @Test
  void anExportHasEachStatementInItsOwnGraphs() {
    empty();
    load(true, DATASET);

    assertHolds(DATASET);
    Rdf.assertIsomorphic(Flows.trig(NAMED), read("sparql.export.default.graph=false"));
  }

  @Test
  void deletingFromTheDefaultGraphLeavesTheNamedOnes() {
    empty();
    load(true, DATASET + ":s :p 'patched' . :b { :s :p 'patched', 'gone' }");
    String topic = Topics.shared().create("sparql-delete", 1);
    String patch =
        """
        D <urn:ex:s> <urn:ex:p> "patched" .
        D <urn:ex:s> <urn:ex:p> "gone" <urn:ex:b> .
        A <urn:ex:s> <urn:ex:p> "added" .
        """;
    ProducerRecord<byte[], byte[]> patching = new ProducerRecord<>(topic, patch.getBytes(UTF_8));
    patching.headers().add("Content-Type", "application/rdf-patch".getBytes(UTF_8));
    Topics.shared().send(List.of(Flows.record(topic, null, ":s :p 'both', 'named' ."), patching));

    Flows.drain(Flows.sparqlSink(store.sink(false), topic, "sparql.mode=delete"));

    assertHolds(NAMED + ":s :p 'default', 'added' . :b { :s :p 'patched' }");
  }

  @ParameterizedTest
  @MethodSource("protocols")
  void replacingTheDefaultGraphLeavesTheNamedOnes(boolean graphStore) {
    empty();
    load(graphStore, DATASET);

    replace(store.sink(graphStore), "default", ":s :p 'new' .");
    assertHolds(NAMED + ":s :p 'new' .");

    replace(store.sink(graphStore), "default", null);
    assertHolds(NAMED);
  }
}
