package io.github.jellykafka.it.sparql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.github.jellykafka.cli.embedded.Loopback;
import io.github.jellykafka.cli.embedded.Worker;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.it.Deployed;
import io.github.jellykafka.it.Topics;
import io.github.jellykafka.serde.JellySerializer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

/**
 * The records take a few megabytes in the topic, and one poll brings them all. Decoded, or as text,
 * they take more than the worker's heap.
 */
class SilentStoreIT {
  private static final int PARTITIONS = 48;
  private static final int RECORDS = 480;
  private static final int STATEMENTS = 15_000;

  private final CompletableFuture<Void> asked = new CompletableFuture<>();
  private final CompletableFuture<Void> answering = new CompletableFuture<>();

  /** The sum of the hashes of the triples' lines. */
  private final AtomicLong stored = new AtomicLong();

  @Test
  void aSmallWorkerOutlastsASilentStoreAndThenDeliversEverything() throws IOException {
    String topic = Topics.shared().create("sparql-silent", PARTITIONS);
    long sent = fill(topic);
    HttpServer store = HttpServer.create(new InetSocketAddress(Loopback.HOST, 0), 0);
    store.createContext("/", this::update);
    store.start();
    String url = "http://" + Loopback.HOST + ":" + store.getAddress().getPort() + "/update";
    try (Worker worker =
            Cluster.newWorker(
                Cluster.installation("-Xmx256m", "-XX:+ExitOnOutOfMemoryError"),
                Cluster.broker(),
                Map.of());
        Deployed sink =
            Deployed.connector(
                worker,
                Flows.sparqlSink(
                    Map.of("sparql.update.url", url), topic, "sparql.store.type=generic"))) {
      sink.await(asked::isDone);
      // Longer than the task waits for room before it pauses its partitions.
      long end = System.nanoTime() + Duration.ofSeconds(3).toNanos();
      sink.await(() -> System.nanoTime() > end);
      assertThat(Topics.shared().committed(sink.group()).values()).allMatch(offset -> offset == 0);

      answering.complete(null);
      sink.await(
          () -> Topics.shared().committed(sink.group()).equals(Topics.shared().endOffsets(topic)));
      assertThat(stored).hasValue(sent);
    } finally {
      answering.complete(null);
      store.stop(0);
    }
  }

  /** Returns what {@link #stored} must come to. */
  @SuppressWarnings("FutureReturnValueIgnored") // The store would lack a record that is not sent.
  private static long fill(String topic) {
    Node predicate = NodeFactory.createURI("urn:ex:p");
    List<Node> objects =
        IntStream.range(0, STATEMENTS)
            .mapToObj(i -> NodeFactory.createLiteralString(Integer.toString(i)))
            .toList();
    long hashes = 0;
    try (var producer =
        Topics.shared().producer(new JellySerializer(), Map.of("compression.type", "zstd"))) {
      for (int record = 0; record < RECORDS; record++) {
        Node subject = NodeFactory.createURI("urn:ex:" + record);
        List<Quad> quads =
            objects.stream()
                .map(object -> Quad.create(Quad.defaultGraphIRI, subject, predicate, object))
                .toList();
        producer.send(new ProducerRecord<>(topic, record % PARTITIONS, null, RdfBatch.of(quads)));
        for (int i = 0; i < STATEMENTS; i++) {
          hashes += ("<urn:ex:" + record + "> <urn:ex:p> \"" + i + "\" .").hashCode();
        }
      }
    }
    return hashes;
  }

  private void update(HttpExchange exchange) throws IOException {
    asked.complete(null);
    answering.join();
    try (exchange) {
      new BufferedReader(new InputStreamReader(exchange.getRequestBody(), UTF_8))
          .lines()
          .filter(line -> line.startsWith("<"))
          .forEach(line -> stored.addAndGet(line.hashCode()));
      exchange.sendResponseHeaders(204, -1);
    }
  }
}
