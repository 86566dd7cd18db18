package io.github.jellykafka.it.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.JellyReader;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordEncoder;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.it.Rdf;
import io.github.jellykafka.it.Topics;
import io.github.jellykafka.rdf.RdfInput;
import io.github.jellykafka.rdf.RdfSyntax;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFLanguages;
import org.apache.jena.sparql.core.Quad;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each way to read a stream over HTTP, in each format. */
@Timeout(value = 3, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WebStreamsIT {
  private static final String FIRST =
      """
      @prefix ex: <http://example.org/> .
      _:shared ex:says "line\\nbreak\\r \\"quoted\\" # ü 😀"@en, 4.50 .
      ex:g { _:own ex:knows _:shared . }
      """;

  private static String mixed;
  private static String live;
  private static String odd;
  private static List<Quad> expected;
  private static Gateway gateway;

  @BeforeAll
  static void start() {
    Topics topics = Topics.shared();
    mixed = topics.create("mixed", 1, Map.of("retention.ms", "-1"));
    live = topics.create("live", 3);
    odd = topics.create("odd", 1);
    expected =
        Rdf.parse(
            FIRST + "_:other ex:knows _:shared . ex:long ex:text '" + "é".repeat(40_000) + "' .",
            Lang.TRIG);
    RecordEncoder encoder = new RecordEncoder(JellyOptions.columns());
    ProducerRecord<byte[], byte[]> first =
        new ProducerRecord<>(
            mixed,
            0,
            1_700_000_000_123L,
            null,
            encoder.encode(RdfBatch.of(expected.subList(0, 3))));
    first.headers().add("rdf.source", "sensor\n7".getBytes(UTF_8));
    topics.send(
        List.of(
            first,
            new ProducerRecord<>(
                mixed, 0, null, encoder.encode(RdfBatch.of(expected.subList(3, 5))))));
    topics.send(
        List.of(
            Items.record(odd, 0, Items.text(0)),
            new ProducerRecord<>(odd, 0, null, "secret words".getBytes(UTF_8)),
            new ProducerRecord<>(odd, 0, new byte[1], null),
            Items.record(odd, 0, "<urn:a> <urn:b> <<( <urn:s> <urn:p> <urn:o> )>> ."),
            Items.record(odd, 0, Items.text(1))));
    gateway =
        new Gateway()
            .sink(
                List.of(mixed, live, odd),
                "tasks.max",
                "2",
                "gateway.heartbeat.ms",
                "250",
                "gateway.latest.max.age.seconds",
                "5",
                "gateway.streams",
                "by-vocabulary,by-source,by-ask",
                "gateway.streams.by-vocabulary.topic",
                mixed,
                "gateway.streams.by-vocabulary.vocabulary",
                "http://example.org/long",
                "gateway.streams.by-source.topic",
                mixed,
                "gateway.streams.by-source.sources",
                "kafka:" + mixed,
                "gateway.streams.by-ask.topic",
                mixed,
                "gateway.streams.by-ask.ask",
                "ASK { ?s ?p ?o FILTER(?o > 4) }");
  }

  @AfterAll
  static void stop() {
    gateway.close();
  }

  @ParameterizedTest
  @CsvSource({"nquads,gzip", "nquads,identity", "trig,gzip", "jsonld,identity", "jelly,gzip"})
  void eventsCarryEachItemAsADocument(String format, String coding) throws IOException {
    RdfSyntax syntax = RdfSyntax.byName(format).orElseThrow();
    try (Reply reply =
        gateway.events(
            "/streams/" + mixed + "?from=earliest&format=" + format, "Accept-Encoding", coding)) {
      assertThat(reply.connection.getContentType()).isEqualTo("text/event-stream");
      assertThat(Objects.toString(reply.connection.getContentEncoding(), "identity"))
          .isEqualTo(coding);
      List<Reply.Event> events = reply.items(2);
      for (int i = 0; i < 2; i++) {
        String data = events.get(i).data();
        Rdf.assertIsomorphic(
            i == 0 ? expected.subList(0, 3) : expected.subList(3, 5),
            parse(
                syntax, syntax.isText() ? data.getBytes(UTF_8) : Base64.getDecoder().decode(data)));
      }
    }
  }

  @Test
  void anItemHasItsIdTimestampAndSource() throws IOException {
    try (Reply reply = gateway.events("/streams/" + mixed + "?from=earliest")) {
      List<Reply.Event> events = reply.items(2);
      JsonObject mark = events.get(0).mark();
      assertThat(mark.get("id").getAsString())
          .isEqualTo(events.get(0).id())
          .matches("[0-9a-f]{8}-1");
      assertThat(mark.get("timestamp").getAsString()).isEqualTo("2023-11-14T22:13:20.123Z");
      assertThat(mark.get("source").getAsString()).isEqualTo("sensor\n7");
      assertThat(events.get(1).mark().get("source").getAsString()).isEqualTo("kafka:" + mixed);
      assertThat(reply.event())
          .as("a heartbeat")
          .isEqualTo(new Reply.Event(events.get(1).id(), "message", null));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"application/n-quads", "application/trig", "application/ld+json"})
  void aChunkedReplyIsOneDocument(String type) throws IOException {
    try (Reply reply =
        gateway.open(
            "/streams/" + mixed + "?from=earliest",
            "Accept",
            "text/html, " + type + ";q=0.5",
            "Accept-Encoding",
            "gzip")) {
      assertThat(reply.connection.getContentType()).isEqualTo(type);
      StringBuilder text = new StringBuilder();
      while (text.indexOf("kafka:" + mixed) < 0) {
        text.append(reply.line()).append('\n');
      }
      text.append(type.endsWith("json") ? "]" : "");
      Rdf.assertIsomorphic(
          expected,
          parse(RdfSyntax.byMediaType(type).orElseThrow(), text.toString().getBytes(UTF_8)));
    }
  }

  @ParameterizedTest
  @CsvSource({"jelly,3", "jelly-1.1,2"})
  void aChunkedReplyIsOneJellyStream(String format, int version) throws IOException {
    try (Reply reply = gateway.open("/streams/" + mixed + "?from=earliest&format=" + format)) {
      JellyReader reader = new JellyReader(reply.body, "");
      List<Quad> quads = new ArrayList<>();
      while (quads.size() < expected.size()) {
        quads.addAll(reader.next().quads());
      }
      assertThat(quads).isEqualTo(RdfBatch.of(expected).quads());
      assertThat(reader.options().version()).isEqualTo(version);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"nquads", "jsonld", "jelly"})
  void aWebSocketCarriesDocuments(String format) throws Exception {
    RdfSyntax syntax = RdfSyntax.byName(format).orElseThrow();
    try (SocketClient socket =
        new SocketClient(gateway, "/streams/" + mixed + "?from=earliest&format=" + format)) {
      ByteArrayOutputStream all = new ByteArrayOutputStream();
      for (int statements = 0; statements < expected.size(); ) {
        byte[] message = socket.next();
        statements += parse(syntax, message).size();
        all.writeBytes(message);
      }
      // Blank nodes span the messages.
      byte[] joined =
          syntax.isText()
              ? all.toString(UTF_8).replace("][", ",").getBytes(UTF_8)
              : all.toByteArray();
      Rdf.assertIsomorphic(expected, parse(syntax, joined));
    }
  }

  @Test
  void aWebSocketIsToldWhyItEnds() throws Exception {
    try (SocketClient socket =
        new SocketClient(gateway, "/streams/" + mixed + "?from=00000000-1")) {
      assertThat(new String(socket.next(), UTF_8)).contains("another topic");
      assertThat(socket.closeCode()).isEqualTo(4410);
    }
  }

  @Test
  void everyTransportGetsNewItemsOfAllPartitions() throws Exception {
    String path = "/streams/" + live;
    HttpResponse<String> quiet = gateway.get(path + "?wait=0");
    assertThat(quiet.statusCode()).isEqualTo(204);
    String id = quiet.headers().firstValue("Last-Event-ID").orElseThrow();
    CompletableFuture<HttpResponse<String>> waiting =
        CompletableFuture.supplyAsync(() -> gateway.get(path + "?wait=60&from=" + id));
    HttpResponse<Stream<String>> http2 =
        HttpClient.newHttpClient()
            .send(
                HttpRequest.newBuilder(gateway.uri(path)).build(),
                HttpResponse.BodyHandlers.ofLines());
    assertThat(http2.version()).isEqualTo(HttpClient.Version.HTTP_2);
    try (Reply events = gateway.events(path, "Accept-Encoding", "gzip");
        SocketClient socket = new SocketClient(gateway, path);
        Stream<String> lines = http2.body()) {
      gateway.awaitCount(live, "subscribers", 4);
      Items.send(live, 3, 0, 30);

      assertThat(Items.numbers(events.items(30)))
          .containsExactlyInAnyOrderElementsOf(Items.range(0, 30));
      assertThat(lines.flatMap(line -> Items.numbers(line).stream()).limit(30).toList())
          .containsExactlyInAnyOrderElementsOf(Items.range(0, 30));
      List<Integer> pushed = new ArrayList<>();
      while (pushed.size() < 30) {
        pushed.addAll(Items.numbers(new String(socket.next(), UTF_8)));
      }
      HttpResponse<String> poll = waiting.get();
      List<Integer> polled = new ArrayList<>(Items.numbers(poll.body()));
      assertThat(polled).isNotEmpty();
      while (polled.size() < 30) {
        poll =
            gateway.get(
                path + "?wait=60",
                "Last-Event-ID",
                poll.headers().firstValue("Last-Event-ID").orElseThrow());
        polled.addAll(Items.numbers(poll.body()));
      }
      assertThat(polled).isEqualTo(pushed).containsExactlyInAnyOrderElementsOf(Items.range(0, 30));
    }
    gateway.awaitCount(live, "subscribers", 0);
  }

  @Test
  void theLatestItemsCanBeCached() {
    String path = "/streams/" + mixed + "/latest";
    HttpResponse<String> one = gateway.get(path);
    Rdf.assertIsomorphic(expected.subList(3, 5), Rdf.parse(one.body(), Lang.NQUADS));
    assertThat(one.headers().firstValue("Cache-Control")).hasValue("public, max-age=5");
    assertThat(one.headers().firstValue("Vary")).hasValue("Accept, Accept-Encoding, Origin");
    String tag = one.headers().firstValue("ETag").orElseThrow();

    HttpResponse<String> again = gateway.get(path, "If-None-Match", tag);
    assertThat(again.statusCode()).isEqualTo(304);
    assertThat(again.headers().firstValue("ETag")).hasValue(tag);
    assertThat(again.headers().firstValue("Cache-Control")).hasValue("public, max-age=5");
    assertThat(gateway.get(path, "If-None-Match", tag, "Accept", "application/trig").statusCode())
        .isEqualTo(200);
    Rdf.assertIsomorphic(
        expected,
        Rdf.parse(
            gateway.get(path + "?items=9&format=jsonld", "If-None-Match", tag).body(),
            Lang.JSONLD));
  }

  @ParameterizedTest
  @CsvSource({"by-vocabulary,3,5", "by-source,3,5", "by-ask,0,3"})
  void aDerivedStreamHasTheItemsThatPass(String stream, int from, int to) {
    String body = gateway.get("/streams/" + stream + "?from=earliest&wait=60").body();
    Rdf.assertIsomorphic(expected.subList(from, to), Rdf.parse(body, Lang.NQUADS));
  }

  @Test
  void subscribersSeeTheNameOfAFileAndFiltersItsUri() {
    String topic = Topics.shared().create("files", 1);
    String uri = "file:///srv/private/gr%C3%BC%C3%9Fe%20a+b.ttl";
    List<ProducerRecord<byte[], byte[]>> records =
        List.of(
            Items.record(topic, 0, Items.text(0)),
            new ProducerRecord<>(topic, "not RDF".getBytes(UTF_8)),
            Items.record(topic, 0, Items.text(2)));
    records.get(0).headers().add("rdf.source", uri.getBytes(UTF_8));
    records.get(1).headers().add("rdf.source", uri.getBytes(UTF_8));
    records.get(2).headers().add("rdf.source", "file:/srv/private/100%.nt".getBytes(UTF_8));
    Topics.shared().send(records);
    try (Gateway files =
        new Gateway()
            .sink(List.of(topic), "gateway.streams", "one", "gateway.streams.one.sources", uri)) {
      for (String format : List.of("nquads", "trig", "jsonld", "jelly", "jelly-1.1")) {
        assertThat(files.get("/streams/" + topic + "/latest?items=3&format=" + format).body())
            .contains("grüße a+b.ttl", "100%.nt", "is not RDF")
            .doesNotContain("private");
      }
      String filtered = files.get("/streams/one?from=earliest&wait=60").body();
      assertThat(Items.numbers(filtered)).containsExactly(0);
      assertThat(filtered).contains("\"source\":\"grüße a+b.ttl\"");
    }
  }

  @Test
  void aClientThatIsToldToComeBackKeepsItsId() throws IOException {
    String missing = Cluster.unique("missing");
    String path = "/streams/" + missing;
    // The connector's own consumer would create the topic.
    try (Gateway waiting =
        new Gateway()
            .sink(List.of(missing), "consumer.override.allow.auto.create.topics", "false")) {
      Cluster.await().until(() -> waiting.get("/streams").statusCode() == 200);
      try (Reply byHeader = waiting.events(path + "?from=earliest", "Last-Event-ID", "0000abcd-7");
          Reply byUrl = waiting.events(path + "?from=0000abcd-8");
          Reply forged = waiting.events(path + "?from=x%0Adata:%20forged")) {
        Reply.Event event = byHeader.event();
        assertThat(event.data()).contains("\"status\":\"503\"");
        assertThat(event.id()).isEqualTo("0000abcd-7");
        assertThat(byUrl.event().id()).isEqualTo("0000abcd-8");
        assertThat(forged.event().toString()).doesNotContain("forged");
      }
      // To a publisher, the 200 of such an event would mean that its data is stored.
      assertThat(
              waiting
                  .post(path, "text/turtle", Items.text(0), "Accept", "text/event-stream")
                  .statusCode())
          .isEqualTo(503);
    }
  }

  @Test
  void nothingIsSkippedInSilence() throws IOException {
    String path = "/streams/" + odd + "?format=jsonld&from=";
    List<Reply.Event> events;
    try (Reply reply = gateway.events(path + "earliest")) {
      events = reply.items(3);
      assertThatThrownBy(reply::event).isInstanceOf(IOException.class);
    }
    assertThat(events).extracting(Reply.Event::type).containsExactly("message", "error", "error");
    assertThat(events.get(1).data())
        .contains("partition 0, offset 1 is not RDF")
        .doesNotContain("secret");
    assertThat(events.get(2).data()).contains("triple terms", "\"status\":\"406\"");

    HttpResponse<String> again =
        gateway.get(path + events.get(1).id(), "Accept", "text/event-stream");
    assertThat(again.statusCode()).isEqualTo(406);
    String skip = again.body().replaceAll("(?s)The item (\\S+) .*", "$1");
    assertThat(Items.numbers(gateway.get(path + skip + "&wait=60").body())).containsExactly(1);
    assertThat(gateway.get("/streams/" + odd + "?wait=60&from=" + events.get(1).id()).body())
        .contains("<<(");
  }

  @ParameterizedTest
  @CsvSource({
    "/streams/jelly-tables, 404, no such stream",
    "/elsewhere, 404, The paths are",
    "/streams/by-ask?from=yesterday, 400, earliest",
    "/streams/by-ask?from=00000000-1..2, 400, earliest",
    "/streams/by-ask?wait=600, 400, from 0 to 60",
    "/streams/by-ask/latest?items=0, 400, from 1 to 100",
    "/streams/by-ask?format=rdfxml, 406, application/n-quads"
  })
  void aBadRequestIsToldTheCause(String path, int status, String cause) {
    HttpResponse<String> reply = gateway.get(path);
    assertThat(reply.statusCode()).isEqualTo(status);
    assertThat(reply.body()).contains(cause);
  }

  /** Text is read by Jena alone. */
  private static List<Quad> parse(RdfSyntax syntax, byte[] document) {
    return syntax.isText()
        ? Rdf.parse(new String(document, UTF_8), RDFLanguages.contentTypeToLang(syntax.mediaType()))
        : RdfInput.of(syntax).keepingLabels().read(document).quads();
  }
}
