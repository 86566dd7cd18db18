package io.github.jellykafka.it.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.connect.InputConfig;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.it.OnBothWorkers;
import io.github.jellykafka.it.Rdf;
import io.github.jellykafka.it.Topics;
import io.github.jellykafka.rdf.RdfInput;
import io.github.jellykafka.rdf.RdfOutput;
import io.github.jellykafka.rdf.RdfSyntax;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.lang3.RandomStringUtils;
import org.apache.jena.riot.Lang;
import org.apache.jena.sparql.core.Quad;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** POST, to a source that shares its port with a sink. */
@OnBothWorkers
class PublishIT {
  private static final String TURTLE =
      "@prefix ex: <http://example.org/> .\n_:b ex:says \"grüße\"@de ; ex:count 2 .\n";
  private static final Map<String, String> TOPICS = new LinkedHashMap<>();
  private static Gateway gateway;

  @BeforeAll
  static void start() {
    for (String name : List.of("syntaxes", "large", "refused", "echo", "busy")) {
      TOPICS.put(name, Topics.shared().create(name, 2));
    }
    gateway =
        new Gateway()
            .source(
                List.copyOf(TOPICS.values()),
                "input.max.bytes",
                "200000",
                "record.max.statements",
                "100",
                "record.max.bytes",
                "50000")
            .sink(List.of(TOPICS.get("echo")));
  }

  @AfterAll
  static void stop() {
    gateway.close();
  }

  @Test
  void everySyntaxIsInKafkaWhenItIsAcknowledged() throws IOException {
    String topic = TOPICS.get("syntaxes");
    String path = "/streams/" + topic;
    List<Quad> sent = new ArrayList<>();
    for (RdfSyntax syntax : RdfSyntax.values()) {
      byte[] body =
          RdfOutput.toBytes(syntax, RdfInput.of(RdfSyntax.TURTLE).keepingLabels().read(TURTLE));
      assertThat(gateway.post(path, syntax.mediaType(), body).body())
          .as(syntax.id())
          .isEqualTo("{\"statements\":2,\"records\":1}\n");
      sent.addAll(Rdf.parse(TURTLE, Lang.TURTLE));
    }
    assertThat(
            gateway
                .post(path + "?format=ttl", "text/plain", "\uFEFF" + TURTLE.replace("\n", "\r\n"))
                .statusCode())
        .isEqualTo(200);
    assertThat(
            gateway
                .post(path, "Text/Turtle; charset=UTF-8", gzip(TURTLE), "Content-Encoding", "gzip")
                .statusCode())
        .isEqualTo(200);
    assertThat(gateway.post(path, "text/turtle", "").body())
        .isEqualTo("{\"statements\":0,\"records\":0}\n");
    sent.addAll(Rdf.parse(TURTLE, Lang.TURTLE));
    sent.addAll(Rdf.parse(TURTLE, Lang.TURTLE));
    // Each document's _:b is a node of its own.
    Rdf.assertIsomorphic(sent, Items.stored(topic));
  }

  @Test
  void aLargeDocumentBecomesRecordsThatShareItsKeyAndBlankNodes() {
    String topic = TOPICS.get("large");
    String document =
        IntStream.range(0, 250)
            .mapToObj("_:b <urn:p> %d .\n"::formatted)
            .collect(Collectors.joining());
    HttpResponse<String> reply =
        Gateway.send(
            HttpRequest.newBuilder(gateway.uri("/streams/" + topic + "?key=k&source=lab%201"))
                .expectContinue(true)
                .POST(HttpRequest.BodyPublishers.ofString(document)),
            "Content-Type",
            "text/turtle");
    assertThat(reply.body()).isEqualTo("{\"statements\":250,\"records\":3}\n");
    Rdf.assertIsomorphic(Rdf.parse(document, Lang.TURTLE), Items.stored(topic));
    assertThat(Topics.shared().read(topic))
        .map(
            record ->
                new String(record.key(), UTF_8)
                    + ","
                    + Items.header(record, "rdf.source")
                    + ","
                    + Items.header(record, "jelly.continues"))
        .containsExactly("k,lab 1,null", "k,lab 1,true", "k,lab 1,true");
  }

  @Test
  void badInputIsToldTheCauseAndHarmsNothing() throws IOException {
    String topic = TOPICS.get("refused");
    String path = "/streams/" + topic;
    String prefix = "@prefix a: <urn:" + "x".repeat(10_000) + "> .\n";
    refused(
        gateway.post(path, "text/turtle", Items.text(1).repeat(150) + "<urn:a> <urn:b> ."),
        400,
        "line 151");
    refused(gateway.post(path, "text/turtle", "<a> <urn:b> 1 ."), 400, "base IRI");
    refused(
        gateway.post(path, "application/x-jelly-rdf", new byte[] {10, 99, 1}),
        400,
        "Not valid jelly");
    refused(gateway.post(path, "text/turtle", TURTLE, "Content-Encoding", "gzip"), 400, "gzip");
    refused(
        gateway.post(path, "text/turtle", TURTLE, "Content-Encoding", "br"),
        415,
        "Content-Encoding");
    refused(gateway.post(path, "application/x-www-form-urlencoded", TURTLE), 415, "Content-Type");
    refused(gateway.post(path, "text/turtle", " ".repeat(900_000)), 413, "input.max.bytes");
    refused(
        gateway.post(path, "text/turtle", gzip(" ".repeat(200_001)), "Content-Encoding", "gzip"),
        413,
        "input.max.bytes");
    refused(
        gateway.post(path, "text/turtle", "<urn:a> <urn:b> '" + "x".repeat(60_000) + "' ."),
        413,
        "record.max.bytes");
    refused(
        gateway.post(path, "text/turtle", prefix + "a:s a:p a:o .\n".repeat(5000)),
        413,
        "once they are read");
    refused(gateway.post("/streams/jelly-tables", "text/turtle", TURTLE), 404, "gateway.topics");
    refused(
        Gateway.send(
            HttpRequest.newBuilder(gateway.uri(path + "?format=ttl"))
                .POST(
                    HttpRequest.BodyPublishers.ofInputStream(
                        () -> new ByteArrayInputStream(new byte[900_000])))),
        413,
        "input.max.bytes");

    assertThat(gateway.post(path, "text/turtle", Items.text(7)).statusCode()).isEqualTo(200);
    assertThat(Items.numbers(Items.stored(topic).toString())).containsExactly(7);
  }

  @Test
  void whatIsPostedReachesSubscribersOfTheSamePort() throws IOException {
    String path = "/streams/" + TOPICS.get("echo");
    HttpResponse<String> empty = gateway.get(path + "/latest");
    assertThat(empty.statusCode()).isEqualTo(204);
    try (Reply reply = gateway.events(path)) {
      gateway.post(path, "text/turtle", Items.text(5));
      Reply.Event event = reply.items(1).get(0);
      assertThat(event.data()).startsWith(Items.text(5));
      assertThat(event.mark().get("source").getAsString()).isEqualTo("http");
    }
    assertThat(
            gateway
                .get(
                    path + "/latest",
                    "If-None-Match",
                    empty.headers().firstValue("ETag").orElseThrow())
                .body())
        .startsWith(Items.text(5));
  }

  @Test
  void manySendersAreEachStoredOnce() throws Exception {
    String topic = TOPICS.get("busy");
    ExecutorService senders = Executors.newFixedThreadPool(30);
    try {
      List<Callable<Integer>> posts =
          IntStream.range(0, 300)
              .<Callable<Integer>>mapToObj(
                  n ->
                      () ->
                          gateway
                              .post("/streams/" + topic, "text/turtle", Items.text(n))
                              .statusCode())
              .toList();
      for (var status : senders.invokeAll(posts)) {
        assertThat(status.get()).isEqualTo(200);
      }
    } finally {
      senders.shutdownNow();
    }
    assertThat(Items.numbers(Items.stored(topic).toString()))
        .containsExactlyInAnyOrderElementsOf(Items.range(0, 300));
  }

  @Test
  void aRecordThatKafkaRefusesIsNotAcknowledged() {
    String topic = Topics.shared().create("compacted", 1, Map.of("cleanup.policy", "compact"));
    try (Gateway strict = new Gateway().source(List.of(topic))) {
      // A compacted topic takes no record without a key.
      assertThat(strict.post("/streams/" + topic, "text/turtle", TURTLE).statusCode())
          .isEqualTo(503);
    }
  }

  @Test
  void whatATopicWouldRefuseIsCutToFitOrRefusedFirst() {
    String compacted = Topics.shared().create("keyed", 1, Map.of("cleanup.policy", "compact"));
    String topic = Topics.shared().create("narrow", 1, Map.of("max.message.bytes", "20000"));
    String path = "/streams/" + topic;
    RandomStringUtils letters = RandomStringUtils.insecure();
    IntFunction<String> literal =
        length -> "<urn:s> <urn:p> '" + letters.nextAlphabetic(length) + "' .";
    try (Gateway strict =
        new Gateway().source(List.of(compacted, topic), Gateway.withConverter())) {
      refused(strict.post("/streams/" + compacted, "text/turtle", TURTLE), 422, "compacted");
      assertThat(
              strict.post("/streams/" + compacted + "?key=a", "text/turtle", TURTLE).statusCode())
          .isEqualTo(200);
      refused(strict.post(path, "text/turtle", literal.apply(50_000)), 413, "max.message.bytes");
      String large =
          IntStream.range(0, 5).mapToObj(n -> literal.apply(12_000)).collect(Collectors.joining());
      assertThat(strict.post(path, "text/turtle", large).body())
          .isEqualTo("{\"statements\":5,\"records\":5}\n");
    }
  }

  @ParameterizedTest
  @CsvSource({"1.2, 200, statements", "1.1, 400, base direction"})
  void aBaseDirectionIsTakenOnlyIfTheConverterHoldsIt(String version, int status, String text) {
    String topic = Topics.shared().create("directions", 1);
    String path = "/streams/" + topic;
    String[] settings = Gateway.withConverter("value.converter.jelly.version", version);
    try (Gateway source = new Gateway().source(List.of(topic), settings)) {
      refused(source.post(path, "text/turtle", "<urn:s> <urn:p> 'x'@ar--rtl ."), status, text);
      refused(
          source.post(path, "text/turtle", "<urn:s> <urn:p> <<( <urn:s> <urn:p> 'x'@ar--rtl )>> ."),
          status,
          text);
      assertThat(source.post(path, "text/turtle", Items.text(1)).statusCode()).isEqualTo(200);
      assertThat(Items.stored(topic)).hasSize(status == 200 ? 3 : 1);
    }
  }

  @Test
  void theWorkersConverterGetsABaseDirectionUnlessItMayWriteRows() throws Exception {
    String topic = Topics.shared().create("directions", 1);
    String[] rows = Gateway.withConverter("value.converter.jelly.version", "1.1");
    try (Gateway source = new Gateway().source(List.of(topic))) {
      Callable<HttpResponse<String>> post =
          () -> source.post("/streams/" + topic, "text/turtle", "<urn:s> <urn:p> 'x'@ar--rtl .");
      try (Gateway unused = new Gateway().source(List.of(topic), rows)) {
        refused(post.call(), 422, "value.converter");
      }
      Cluster.await().until(post, reply -> reply.statusCode() == 200);
      assertThat(Items.stored(topic)).hasSize(1);
    }
  }

  @Test
  void aMissingContextCopyIsTheServersFaultAndItsPathStaysHidden(@TempDir Path directory)
      throws IOException {
    String topic = Topics.shared().create("contexts", 1);
    Path copy =
        Files.writeString(directory.resolve("private.jsonld"), "{\"@context\":{\"p\":\"urn:p\"}}");
    String document = "{\"@context\":\"urn:context\",\"p\":1}";
    try (Gateway source =
        new Gateway().source(List.of(topic), InputConfig.CONTEXTS, "urn:context=" + copy)) {
      assertThat(source.post("/streams/" + topic, "application/ld+json", document).statusCode())
          .isEqualTo(200);
      Files.delete(copy);
      HttpResponse<String> reply =
          source.post("/streams/" + topic, "application/ld+json", document);
      assertThat(reply.body()).doesNotContain("private");
      refused(reply, 503, "JSON-LD context");
    }
  }

  private static void refused(HttpResponse<String> reply, int status, String cause) {
    assertThat(reply.body()).contains(cause);
    assertThat(reply.statusCode()).as(reply.body()).isEqualTo(status);
  }

  private static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}
