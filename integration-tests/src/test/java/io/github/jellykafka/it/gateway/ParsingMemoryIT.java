package io.github.jellykafka.it.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import eu.neverblink.jelly.core.JellyOptions;
import eu.neverblink.jelly.core.proto.v1.PhysicalStreamType;
import eu.neverblink.jelly.core.proto.v1.RdfIri;
import eu.neverblink.jelly.core.proto.v1.RdfNameEntry;
import eu.neverblink.jelly.core.proto.v1.RdfPrefixEntry;
import eu.neverblink.jelly.core.proto.v1.RdfStreamFrame;
import eu.neverblink.jelly.core.proto.v1.RdfStreamRow;
import eu.neverblink.jelly.core.proto.v1.RdfTriple;
import io.github.jellykafka.cli.embedded.Worker;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.it.Deployed;
import io.github.jellykafka.it.Topics;
import io.github.jellykafka.rdf.Compression;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Documents within the size limit that take far more memory, on a worker that has little. */
class ParsingMemoryIT {
  private static final String JELLY = "application/x-jelly-rdf";
  private static final String JSON_LD = "application/ld+json";

  /** 200 KB that stand for a gigabyte of IRIs. */
  private static final String LONG_VOCABULARY =
      "{\"@context\":{\"@vocab\":\"urn:"
          + "x".repeat(100_000)
          + "\"},"
          + many(10_000, "\"p%d\":1"::formatted)
          + "}";

  private static Worker worker;
  private static Gateway gateway;
  private static String topic;

  @BeforeAll
  static void start() {
    worker =
        Cluster.newWorker(
            Cluster.installation("-Xmx256m", "-XX:+ExitOnOutOfMemoryError"),
            Cluster.broker(),
            Map.of());
    topic = Topics.shared().create("memory", 1);
    gateway = new Gateway(worker).source(List.of(topic), "gateway.ack.timeout.ms", "60000");
  }

  @AfterEach
  void theTaskGoesOn() {
    assertThat(gateway.post("/streams/" + topic, "text/turtle", Items.text(1)).statusCode())
        .isEqualTo(200);
  }

  @AfterAll
  static void stop() {
    worker.close();
  }

  @Test
  void documentsThatFitOnlyOneAtATimeTakeTurns() throws IOException {
    String node =
        "{\"@id\":\"http://example.org/thing/%d\",\"@type\":\"Thing\",\"name\":\"a name\",\"n\":7}";
    String document =
        "{\"@context\":{\"@vocab\":\"http://example.org/v#\"},\"@graph\":["
            + many(22_000, node::formatted)
            + "]}";
    HttpRequest post = gzipped(JSON_LD, document);
    assertThat(Stream.generate(() -> send(post)).limit(6).toList())
        .map(reply -> reply.join().body())
        .allSatisfy(reply -> assertThat(reply).contains("\"statements\":66000"));
  }

  @Test
  void documentsThatNeverFitAreRefused() throws IOException {
    String rdf = "<r:RDF xmlns:r='http://www.w3.org/1999/02/22-rdf-syntax-ns#' xmlns='urn:'>";
    List<HttpRequest> posts =
        List.of(
            gzipped(JSON_LD, LONG_VOCABULARY),
            gzipped(JSON_LD, "{\"urn:p\":[" + "{},".repeat(2_000_000) + "{}]}"),
            gzipped("text/turtle", "<urn:s> <urn:p> (" + "[] ".repeat(2_000_000) + ") ."),
            gzipped(
                "application/rdf+xml",
                "<!DOCTYPE a [<!ENTITY e '\u20ac"
                    + "x".repeat(10_000)
                    + "'>]>"
                    + rdf
                    + "<T><p>"
                    + "&e;".repeat(4900)
                    + "</p></T></r:RDF>"),
            gzipped(
                "application/rdf+xml",
                rdf
                    + "<T><p r:parseType='Literal'>"
                    + "<a/>".repeat(2_000_000)
                    + "</p></T></r:RDF>"),
            gzipped(JELLY, denseFrame()));
    for (HttpRequest post : posts) {
      HttpResponse<String> reply = send(post).join();
      assertThat(reply.statusCode()).as(reply.body()).isEqualTo(413);
    }
  }

  @Test
  void soIsAFrame(@TempDir Path directory) throws Exception {
    Path frame = Files.write(directory.resolve("frame"), denseFrame());
    assertThat(
            Programs.grpc(
                gateway.port,
                List.of(Map.of("publish", topic, "files", List.of(frame.toString())))))
        .map(GrpcIT::status)
        .singleElement()
        .asString()
        .startsWith("RESOURCE_EXHAUSTED")
        .contains("memory");
  }

  @Test
  void soIsAnMqttMessage(@TempDir Path directory) throws Exception {
    String errors = "errors/" + topic;
    try (Mosquitto broker = new Mosquitto(directory);
        Deployed unused =
            broker.source(worker, topic, "input.format", "jsonld", "mqtt.error.topic", errors)) {
      broker.collect(errors, 0);
      broker.publish(topic + "/a", LONG_VOCABULARY.getBytes(UTF_8));
      assertThat(broker.collect(errors, 1).get(0)).contains("memory");
    }
  }

  @Test
  void longIrisThatShareTheirPrefixesFit() throws IOException {
    HttpResponse<String> reply = send(gzipped(JELLY, frameOfLongIris())).join();
    assertThat(reply.body()).contains("\"statements\":200000");
  }

  /** Rows of eight bytes, each with two terms that are new. */
  private static byte[] denseFrame() {
    RdfStreamFrame.Mutable frame = frameOfTriples();
    RdfIri first = RdfIri.newInstance().setNameId(1);
    RdfTriple.Mutable triple = RdfTriple.newInstance().setSubject("").setObject("");
    frame.addRows(RdfStreamRow.newInstance().setTriple(triple.clone().setPredicate(first)));
    for (int n = 0; n < 1_000_000; n++) {
      frame.addRows(RdfStreamRow.newInstance().setTriple(triple));
    }
    return frame.toByteArray();
  }

  private static RdfStreamFrame.Mutable frameOfTriples() {
    RdfStreamFrame.Mutable frame = RdfStreamFrame.newInstance();
    frame.addRows(
        RdfStreamRow.newInstance()
            .setOptions(
                JellyOptions.SMALL_STRICT
                    .clone()
                    .setPhysicalType(PhysicalStreamType.TRIPLES)
                    .setVersion(1)));
    frame.addRows(RdfStreamRow.newInstance().setName(RdfNameEntry.newInstance().setValue("urn:n")));
    return frame;
  }

  /** Rows that join one name to two long prefixes in turn: 400 MB of IRIs, if each were built. */
  private static byte[] frameOfLongIris() {
    RdfStreamFrame.Mutable frame = frameOfTriples();
    for (String letter : List.of("a", "b")) {
      frame.addRows(
          RdfStreamRow.newInstance()
              .setPrefix(RdfPrefixEntry.newInstance().setValue("urn:" + letter.repeat(700))));
    }
    IntFunction<RdfIri> iri = n -> RdfIri.newInstance().setPrefixId(1 + n % 2).setNameId(1);
    for (int n = 0; n < 200_000; n++) {
      frame.addRows(
          RdfStreamRow.newInstance()
              .setTriple(
                  RdfTriple.newInstance()
                      .setSubject(iri.apply(n))
                      .setPredicate(iri.apply(n + 1))
                      .setObject(iri.apply(n))));
    }
    return frame.toByteArray();
  }

  private static String many(int count, IntFunction<String> part) {
    return IntStream.range(0, count).mapToObj(part).collect(joining(","));
  }

  private static HttpRequest gzipped(String type, String document) throws IOException {
    return gzipped(type, document.getBytes(UTF_8));
  }

  private static HttpRequest gzipped(String type, byte[] document) throws IOException {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    try (OutputStream out = Compression.GZIP.compress(body)) {
      out.write(document);
    }
    return HttpRequest.newBuilder(gateway.uri("/streams/" + topic))
        .headers("Content-Type", type, "Content-Encoding", "gzip")
        .timeout(Cluster.PATIENCE)
        .POST(HttpRequest.BodyPublishers.ofByteArray(body.toByteArray()))
        .build();
  }

  private static CompletableFuture<HttpResponse<String>> send(HttpRequest post) {
    return Gateway.HTTP.sendAsync(post, HttpResponse.BodyHandlers.ofString());
  }
}
