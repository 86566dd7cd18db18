package io.github.jellykafka.it.file;

import static io.github.jellykafka.it.file.FileConnectors.sink;
import static io.github.jellykafka.it.file.FileConnectors.source;
import static io.github.jellykafka.it.file.FileConnectors.visible;
import static io.github.jellykafka.it.file.FileConnectors.written;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jellykafka.cli.embedded.ConnectClient;
import io.github.jellykafka.cli.embedded.Worker;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordEncoder;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.it.Deployed;
import io.github.jellykafka.it.OnBothWorkers;
import io.github.jellykafka.it.Rdf;
import io.github.jellykafka.it.Topics;
import io.github.jellykafka.rdf.Compression;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.jena.riot.Lang;
import org.apache.jena.sparql.core.Quad;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The packaged file connectors in the shared distributed worker. */
@OnBothWorkers
class FileConnectorsIT {
  private final Worker worker = Cluster.worker();
  private final ConnectClient client = worker.client();
  private final Topics topics = Topics.shared();

  private final long timestamp = System.currentTimeMillis();

  @TempDir Path in;
  @TempDir Path out;
  private String topic;

  @BeforeEach
  void createTopic() {
    topic = topics.create("files", 1);
  }

  @Test
  void readsFilesAsPeopleSaveThem() throws IOException {
    String clean = "_:b0 <a:p> \"café\" .\n_:b0 <a:q> _:b1 .\n";
    Path folder = Files.createDirectory(in.resolve("Données 2027"));
    Files.writeString(folder.resolve("bom.nt"), "\uFEFF" + clean);
    Files.writeString(folder.resolve("crlf.nq"), clean.replace("\n", "\r\n"));
    Files.writeString(folder.resolve("ÉTÉ, copy (2).TTL"), "\uFEFF" + clean.strip());
    Files.writeString(folder.resolve("no final newline.nt"), clean.strip());
    Files.writeString(
        folder.resolve("bom.JSONLD"), "\uFEFF{\"a:p\": \"café\",\r\n\"a:q\": {\"@id\": \"_:b1\"}}");
    Files.writeString(
        folder.resolve("bom.rdf"),
        "\uFEFF<r:RDF xmlns:r='http://www.w3.org/1999/02/22-rdf-syntax-ns#' xmlns='a:'>\r\n"
            + "<r:Description><p>café</p><q r:nodeID='b1'/></r:Description></r:RDF>");
    for (Compression compression : Compression.values()) {
      for (String member : clean.split("(?<=\n)", 2)) {
        Path file = folder.resolve("members.nt" + compression.suffix());
        try (OutputStream bytes =
            compression.compress(
                Files.newOutputStream(
                    file, StandardOpenOption.CREATE, StandardOpenOption.APPEND))) {
          bytes.write(member.getBytes(UTF_8));
        }
      }
    }
    List<Quad> expected = new ArrayList<>();
    visible(folder).forEach(file -> expected.addAll(Rdf.parse(clean, Lang.NTRIPLES)));

    try (Deployed source = source(worker, in, topic, "tasks.max=2");
        Deployed sink = sink(worker, topic, out, "format=trig")) {
      source.await(() -> topics.read(topic).size() == expected.size() / 2);
      sink.await(() -> written(out).size() >= expected.size());
      Rdf.assertIsomorphic(expected, written(out));
    }
  }

  @Test
  void operatorsReadAlterAndResetOffsets() throws IOException {
    Path file = Files.writeString(in.resolve("a b.ttl"), "_:b <a:p> 1, 2, 3 .");
    Map<String, String> partition = Map.of("file", file.toUri().toString());
    try (Deployed source = source(worker, file, topic, "record.max.statements=1");
        Deployed sink = sink(worker, topic, out)) {
      String path = "/connectors/" + source.name() + "/offsets";
      source.await(() -> client.offsets(source.name()).toString().contains("true"));
      assertThat(client.offsets(source.name()))
          .singleElement()
          .asString()
          .contains(partition.get("file"));

      stop(source);
      assertThatThrownBy(() -> client.request("PATCH", path, patch(partition, Map.of("line", 2))))
          .hasMessageContaining("Not a file offset");
      client.request("PATCH", path, patch(partition, Map.of("statements", 2)));
      client.resume(source.name());
      source.await(() -> topics.read(topic).size() == 4);

      stop(source);
      client.request("DELETE", path, null);
      client.resume(source.name());
      sink.await(() -> written(out).size() >= 7);
      assertThat(values()).containsExactly("1", "2", "3", "3", "1", "2", "3");

      stop(sink);
      reset(sink);
      sink.await(() -> written(out).size() >= 7);
      assertThat(values()).containsExactly("1", "2", "3", "3", "1", "2", "3");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aTopicThatIsCreatedAnewIsWrittenWholeAfterAReset(boolean resetAtOnce) throws Exception {
    fill("old", 100);
    try (Deployed sink = sink(worker, topic, out);
        Admin admin = topics.broker().admin()) {
      sink.await(() -> topics.committed(sink.group()).containsValue(100L));
      stop(sink);
      admin.deleteTopics(List.of(topic)).all().get();
      Cluster.await().until(() -> topics.committed(sink.group()).isEmpty());
      topics.createNamed(topic, 1, Map.of());
      fill("new", 150);

      if (!resetAtOnce) {
        client.resume(sink.name());
        assertThat(sink.awaitFailure()).contains("created anew");
        assertThat(values()).hasSize(100);
        client.stop(sink.name());
        Cluster.await().until(() -> client.states(sink.name()).size() == 1);
      }
      reset(sink);

      Cluster.await().until(() -> values().contains("new149"));
      assertThat(values()).hasSize(150).allMatch(value -> value.startsWith("new"));
    }
  }

  @Test
  void aRunningSinkStopsAtATopicThatIsCreatedAnew() throws Exception {
    fill("old", 100);
    try (Deployed sink =
            sink(worker, topic, out, "consumer.override.allow.auto.create.topics=false");
        Admin admin = topics.broker().admin()) {
      sink.await(() -> topics.committed(sink.group()).containsValue(100L));
      admin.deleteTopics(List.of(topic)).all().get();
      Cluster.await().until(() -> topics.committed(sink.group()).isEmpty());
      topics.createNamed(topic, 1, Map.of());
      fill("new", 150);

      assertThat(sink.awaitFailure()).contains("created anew");
      assertThat(values()).hasSize(100);
    }
  }

  @Test
  void aGraphNamedAfterAHeaderKeepsItsSpelling() {
    byte[] value = "<a:s> <a:p> 1 .".getBytes(UTF_8);
    topics.send(
        Stream.of("007", "7", "1.50")
            .map(
                id -> {
                  var record = new ProducerRecord<byte[], byte[]>(topic, value);
                  record.headers().add("id", id.getBytes(UTF_8));
                  return record;
                })
            .toList());
    String transforms = "io.github.jellykafka.connect.transforms.";
    try (Deployed sink =
        sink(
            worker,
            topic,
            out,
            "value.converter=io.github.jellykafka.connect.JellyConverter",
            "value.converter.input.format=turtle",
            "transforms=m,g",
            "transforms.m.type=" + transforms + "MatchHeader",
            "transforms.m.header=id",
            "transforms.m.values=007,1.50",
            "transforms.g.type=" + transforms + "SetGraph",
            "transforms.g.graph=a:{header.id}")) {
      sink.await(() -> written(out).size() >= 2);
      assertThat(written(out))
          .map(quad -> quad.getGraph().getURI())
          .containsExactly("a:007", "a:1.50");
    }
  }

  @Test
  void aSyntaxErrorFailsTheTaskAndNamesItsPlace() throws IOException {
    Path file = Files.writeString(in.resolve("bad.nt"), "<a:s> <a:p> <a:o> .\n<a:s> <a:p> .\n");
    try (Deployed source = source(worker, file, topic)) {
      assertThat(source.awaitFailure()).contains(file + ": line 2, column 13");
    }
  }

  @Test
  void aHugeStatementStopsItsFileUntilTheNamedSettingsAreRaised() throws IOException {
    String text = "<a:s> <a:p> 1, '" + "x".repeat(2_000_000) + "', 3 .";
    Path file = Files.writeString(in.resolve("big.ttl"), text);
    String roomy = topics.create("files", 1, Map.of("max.message.bytes", "3000000"));
    try (Deployed source = source(worker, file, roomy);
        Deployed sink = sink(worker, roomy, out)) {
      assertThat(source.awaitFailure())
          .contains("big.ttl: statement 2", "record.max.bytes", "producer.override.max.request");
      client.put(
          source.name(),
          FileConnectors.sourceSettings(
              file,
              roomy,
              "record.max.bytes=3000000",
              "producer.override.max.request.size=3000000"));
      sink.await(() -> written(out).size() >= 3);
      assertThat(values()).map(String::length).containsExactly(1, 2_000_000, 1);
    }
  }

  @Test
  void onePoisonRecordAmongTenThousandReachesTheDeadLetterQueueAlone() throws IOException {
    String text =
        IntStream.range(0, 10_000)
            .mapToObj(i -> "<a:s" + i + "> <a:p> \"" + i + (i == 6180 ? "\" <a:g> .\n" : "\" .\n"))
            .collect(Collectors.joining());
    Path file = Files.writeString(in.resolve("a.nq"), text);
    String deadLetters = topics.create("files-dead", 1);
    try (Deployed source =
            source(worker, file, topic, "record.per=subject", "files.after.read=delete");
        Deployed sink =
            sink(
                worker,
                topic,
                out,
                "format=ntriples",
                "errors.tolerance=all",
                "errors.deadletterqueue.topic.name=" + deadLetters)) {
      source.await(() -> Files.notExists(file));
      sink.await(() -> written(out).size() >= 9_999);
      assertThat(values()).hasSize(9_999).doesNotHaveDuplicates().doesNotContain("6180");
      assertThat(topics.read(deadLetters))
          .map(record -> new String(record.key(), UTF_8))
          .containsExactly("a:s6180");
    }
  }

  @Test
  void theValidateApiExplainsMistakes() {
    assertThat(client.validate(FileConnectors.sourceSettings(in + "/none.nt", topic, "name=v")))
        .hasEntrySatisfying(
            "files", errors -> assertThat(errors.toString()).contains("matches no RDF file"));
    assertThatThrownBy(() -> sink(worker, topic, out, "format=rdfxml"))
        .hasMessageContaining("rdfxml for configuration format");
  }

  /** The manual's steps for a sink that is stopped. */
  private void reset(Deployed sink) throws IOException {
    for (Path old : visible(out)) {
      Files.delete(old);
    }
    Cluster.await()
        .ignoreException(ConnectClient.Refusal.class)
        .untilAsserted(
            () -> client.request("DELETE", "/connectors/" + sink.name() + "/offsets", null));
    client.resume(sink.name());
  }

  /** Sends records that all have one timestamp. */
  private void fill(String word, int records) {
    topics.send(
        IntStream.range(0, records)
            .mapToObj(
                i -> {
                  RdfBatch batch =
                      RdfBatch.of(Rdf.parse("<a:s> <a:p> '" + word + i + "' .", Lang.TURTLE));
                  return new ProducerRecord<byte[], byte[]>(
                      topic,
                      0,
                      timestamp,
                      null,
                      new RecordEncoder(JellyOptions.columns()).encode(batch));
                })
            .toList());
  }

  private List<String> values() {
    return written(out).stream().map(quad -> quad.getObject().getLiteralLexicalForm()).toList();
  }

  private static Map<String, ?> patch(Map<String, ?> partition, Map<String, ?> offset) {
    return Map.of("offsets", List.of(Map.of("partition", partition, "offset", offset)));
  }

  private void stop(Deployed connector) {
    client.stop(connector.name());
    connector.await(
        () ->
            client.states(connector.name()).stream()
                .map(ConnectClient.State::state)
                .toList()
                .equals(List.of("STOPPED")));
  }
}
