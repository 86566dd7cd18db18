package io.github.jellykafka.it.converter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.cli.embedded.Store;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordKind;
import io.github.jellykafka.codec.internal.terms.BlankNodes;
import io.github.jellykafka.connect.JellyConverter;
import io.github.jellykafka.connect.RdfValues;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.it.Deployed;
import io.github.jellykafka.it.OnBothWorkers;
import io.github.jellykafka.it.Rdf;
import io.github.jellykafka.it.Topics;
import io.github.jellykafka.it.sparql.Flows;
import io.github.jellykafka.it.streams.Readings;
import io.github.jellykafka.serde.JellySerializer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.riot.Lang;
import org.apache.jena.sparql.core.Quad;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

/** The converter with the plugin's own sources and sinks. */
@OnBothWorkers
class OwnConnectorsIT {
  private final Topics topics = Topics.shared();

  @Test
  void aSinkReadsATopicOfMixedSyntaxesAndPatches() {
    String topic = topics.create("mixed", 1);
    RdfBatch jelly = RdfBatch.of(Rdf.parse("<urn:jelly> <urn:p> 1 .", Lang.TURTLE));
    topics.send(
        List.of(
            typed(topic, "text/turtle", "<urn:turtle> <urn:p> _:b0, 'gone' ."),
            typed(topic, "application/n-triples", "<urn:nt> <urn:p> _:b0 ."),
            typed(topic, "application/trig", "<urn:g> { <urn:trig> <urn:p> 'ü' }"),
            typed(topic, "application/ld+json", "{\"@id\": \"urn:json\", \"urn:p\": true}"),
            typed(topic, "text/plain", "<urn:nq> <urn:p> \"by setting\" <urn:g> ."),
            typed(topic, "text/turtle", new JellySerializer().serialize(topic, jelly)),
            typed(
                topic,
                "application/rdf-patch",
                "TX .\nD <urn:turtle> <urn:p> \"gone\" .\nA <urn:patch> <urn:p> 2 .\nTC .\n")));
    List<Quad> expected =
        Rdf.parse(
            """
            <urn:turtle> <urn:p> [] . <urn:nt> <urn:p> [] . <urn:json> <urn:p> true .
            <urn:jelly> <urn:p> 1 . <urn:patch> <urn:p> 2 .
            <urn:g> { <urn:trig> <urn:p> 'ü' . <urn:nq> <urn:p> 'by setting' }
            """,
            Lang.TRIG);

    try (Store store = new Store().start();
        Deployed sink =
            Deployed.connector(
                Flows.sparqlSink(
                    Map.of("sparql.update.url", store.updateUrl()),
                    topic,
                    "value.converter=" + JellyConverter.class.getName(),
                    "value.converter.input.format=nquads"))) {
      sink.await(() -> topics.committed(sink.group()).equals(topics.endOffsets(topic)));
      Rdf.assertIsomorphic(
          expected,
          store.quads().stream()
              .map(q -> BlankNodes.mapTerms(q, OwnConnectorsIT::unname))
              .toList());
    }
  }

  /** The sink gives blank nodes IRIs. */
  private static Node unname(Node node) {
    return node.isURI() && node.getURI().contains(":genid:")
        ? NodeFactory.createBlankNode(node.getURI())
        : node;
  }

  @Test
  void aKeyGivesARecordTheStateOfThePartitionThatTheProducerChooses() {
    int partitions = 4;
    String topic = topics.create("keyed", partitions);
    try (JellyConverter converter = new JellyConverter()) {
      converter.configure(Readings.settings(Cluster.unique("tables")), false);
      List<ProducerRecord<byte[], byte[]>> keyFrames = new ArrayList<>();
      int[] round = {0};
      // The partitions are counted, and the tables stored, in the background.
      Cluster.await()
          .until(
              () -> {
                List<ProducerRecord<byte[], byte[]>> fresh =
                    IntStream.range(100 * round[0], 100 * ++round[0])
                        .mapToObj(n -> convert(converter, topic, n))
                        .filter(record -> Readings.kindOf(record.value()) == RecordKind.KEY_FRAME)
                        .toList();
                keyFrames.addAll(fresh);
                // One state for the whole topic never sends key frames this close together.
                return fresh.size() > 1 && keyFrames.size() >= partitions;
              });
      topics.send(keyFrames);
    }
    assertThat(topics.read(topic)).extracting(ConsumerRecord::partition).contains(0, 1, 2, 3);
  }

  private static ProducerRecord<byte[], byte[]> convert(
      JellyConverter converter, String topic, int n) {
    var value = RdfValues.toSourceValue(Readings.batch(n), "r" + n, 1 << 20);
    return Readings.record(
        topic, "r" + n, converter.fromConnectData(topic, RdfValues.SCHEMA, value));
  }

  private static ProducerRecord<byte[], byte[]> typed(String topic, String type, String text) {
    return typed(topic, type, text.getBytes(UTF_8));
  }

  private static ProducerRecord<byte[], byte[]> typed(String topic, String type, byte[] value) {
    ProducerRecord<byte[], byte[]> record = new ProducerRecord<>(topic, value);
    record.headers().add("Content-Type", type.getBytes(UTF_8));
    return record;
  }
}
