package io.github.jellykafka.it.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jellykafka.cli.embedded.Store;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordEncoder;
import io.github.jellykafka.connect.WorkerRules;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.it.Deployed;
import io.github.jellykafka.it.OnBothWorkers;
import io.github.jellykafka.it.Topics;
import io.github.jellykafka.it.sparql.Flows;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What both sinks make of aborted records, and of bad ones that the dead-letter queue refuses. */
@OnBothWorkers
@ParameterizedClass
@EnumSource(SinksIT.Sink.class)
class SinksIT {
  enum Sink {
    FILE,
    SPARQL
  }

  private static final String LARGE = "x".repeat(1_500_000);
  private static final Map<String, String> ROOMY = Map.of("max.message.bytes", "3000000");

  private final Sink kind;
  private final Topics topics = Topics.shared();
  private final String topic = topics.create("sinks", 1, ROOMY);
  private final Store store = new Store();

  @TempDir Path out;

  SinksIT(Sink kind) {
    this.kind = kind;
    if (kind == Sink.SPARQL) {
      store.start();
    }
  }

  @AfterEach
  void stopStore() {
    store.close();
  }

  @Test
  void writesNothingOfAnAbortedTransaction() throws Exception {
    try (var producer =
        topics.producer(new ByteArraySerializer(), Map.of("transactional.id", topic))) {
      producer.initTransactions();
      producer.beginTransaction();
      producer.send(new ProducerRecord<>(topic, good("aborted"))).get();
      producer.abortTransaction();
    }
    send(good("1"));
    Map<String, String> silent = settings();
    silent.remove(WorkerRules.ISOLATION);

    assertThatThrownBy(() -> Deployed.connector(silent))
        .hasMessageContaining("Add consumer.override.isolation.level=read_committed");
    try (Deployed sink = Deployed.connector(settings())) {
      sink.await(() -> written().contains("1"));
      assertThat(written()).containsExactly("1");
    }
  }

  @Test
  void aBadRecordTooLargeForTheQueueLeavesAPointerThere() throws Exception {
    String queue = topics.create("dead", 1);
    send(good("1"), bad(LARGE), bad("small"), good("2"));

    try (Deployed sink = Deployed.connector(settings(queue))) {
      sink.await(() -> written().size() == 2);
      assertThat(topics.read(queue))
          .satisfiesExactly(
              pointer ->
                  assertThat(
                          new String(
                              pointer.headers().lastHeader("jelly.dead.letter").value(), UTF_8))
                      .isEqualTo("topic " + topic + ", partition 0, offset 1"),
              copy -> assertThat(copy.value()).isEqualTo(bad("small")));
    }
  }

  @Test
  void aRecordThatNeitherConverterNorQueueTakesIsNotCommitted() throws Exception {
    String queue = topics.create("dead", 1, ROOMY);
    send(LARGE.getBytes(UTF_8), good("1"));
    Map<String, String> settings = settings(queue);

    try (Deployed sink = Deployed.connector(settings)) {
      assertThat(sink.awaitFailure()).contains("raise producer.override.max.request.size");
      assertThat(committed(sink)).isZero();

      settings.put("producer.override.max.request.size", "3000000");
      sink.worker().client().put(sink.name(), settings);
      Cluster.await().until(() -> written().size() == 1 && topics.read(queue).size() == 1);
    }
  }

  @Test
  void aBadRecordThatTheQueuesBrokerRefusesIsNotCommitted() throws Exception {
    String queue = topics.create("dead", 1, Map.of("max.message.bytes", "2000"));
    send(bad("x".repeat(100_000)), good("1"));
    Map<String, String> settings = settings(queue);
    settings.put("producer.override.compression.type", "none");

    try (Deployed sink = Deployed.connector(settings)) {
      assertThat(sink.awaitFailure()).contains("RecordTooLargeException");
      assertThat(committed(sink)).isZero();
    }
  }

  private long committed(Deployed sink) {
    return topics.committed(sink.group()).getOrDefault(new TopicPartition(topic, 0), 0L);
  }

  private void send(byte[]... values) throws Exception {
    try (var producer =
        topics.producer(new ByteArraySerializer(), Map.of("max.request.size", 3_000_000))) {
      for (byte[] value : values) {
        producer.send(new ProducerRecord<>(topic, value)).get();
      }
    }
  }

  private static byte[] good(String value) {
    return record(Quad.defaultGraphIRI, value);
  }

  /** N-Triples has no named graphs, and no store takes an IRI with a space. */
  private static byte[] bad(String value) {
    return record(NodeFactory.createURI("a:a graph"), value);
  }

  private static byte[] record(Node graph, String value) {
    Node iri = NodeFactory.createURI("a:a");
    Quad quad = Quad.create(graph, iri, iri, NodeFactory.createLiteralString(value));
    return new RecordEncoder(JellyOptions.columns()).encode(RdfBatch.of(List.of(quad)));
  }

  private Map<String, String> settings(String queue) {
    Map<String, String> settings = settings();
    settings.put("errors.tolerance", "all");
    settings.put("errors.deadletterqueue.topic.name", queue);
    return settings;
  }

  private Map<String, String> settings() {
    if (kind == Sink.FILE) {
      return FileConnectors.sinkSettings(topic, out, "format=ntriples");
    }
    return Flows.sparqlSink(Map.of("sparql.update.url", store.updateUrl()), topic);
  }

  private List<String> written() {
    return (kind == Sink.FILE ? FileConnectors.written(out) : store.quads())
        .stream().map(quad -> quad.getObject().getLiteralLexicalForm()).toList();
  }
}
