package io.github.jellykafka.it.cli;

import static io.github.jellykafka.it.cli.JellyKafka.call;
import static io.github.jellykafka.it.cli.JellyKafka.on;
import static io.github.jellykafka.it.cli.JellyKafka.quads;
import static io.github.jellykafka.it.cli.JellyKafka.readings;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.cli.embedded.Broker;
import io.github.jellykafka.cli.embedded.Store;
import io.github.jellykafka.codec.internal.records.RecordInfo;
import io.github.jellykafka.codec.internal.records.RecordKind;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.it.Deployed;
import io.github.jellykafka.it.Program;
import io.github.jellykafka.it.Rdf;
import io.github.jellykafka.it.Topics;
import io.github.jellykafka.it.sparql.Flows;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code produce}, {@code consume} and {@code inspect}. */
class TopicCommandsIT {
  private final Topics topics = Topics.shared();
  private final String topic = Cluster.unique("commands");

  @TempDir Path folder;

  @Test
  void filesKeepTheirOwnBlankNodesAndASecondSendAddsNone() throws IOException {
    List<Path> files = List.of(file("a.nq", readings(20)), file("b.nq", readings(20)));

    assertThat(call("produce", files, on(topic), "--statements-per-record=7").succeeded().err())
        .contains("Sent 120 statements in 18 records");
    call("produce", files.get(0), on(topic)).succeeded();
    call("consume", on(topic), "--to", folder.resolve("out.trig")).succeeded();

    Rdf.assertIsomorphic(
        quads(readings(20) + readings(20).replace("_:r", "_:other")),
        Rdf.read(folder.resolve("out.trig")));
  }

  @Test
  void aKeyedFileReplacesItsGraphWhole() throws IOException {
    String triples =
        IntStream.range(0, 5000).mapToObj(i -> "<a:s> <a:p> <a:" + i + "> .\n").collect(joining());
    call("produce", file("old.nt", "<a:s> <a:p> <a:old> ."), on(topic), "--key=urn:g").succeeded();
    call("produce", file("new.nt", triples), on(topic), "--key=urn:g").succeeded();

    try (Store store = new Store().start();
        Deployed sink =
            Deployed.connector(
                Flows.sparqlSink(
                    Map.of("sparql.update.url", store.updateUrl()),
                    topic,
                    "sparql.mode=replace"))) {
      sink.await(() -> topics.committed(sink.group()).equals(topics.endOffsets(topic)));
      assertThat(store.quads()).hasSize(5000);

      call("produce", file("empty.nt", ""), on(topic), "--key=urn:g").succeeded();
      sink.await(() -> store.quads().isEmpty());
    }
  }

  @Test
  void dependentRecordsAreFetchedOrReportedButNeverSkipped() throws IOException {
    Path input = file("in.nq", readings(2000));
    Path out = folder.resolve("out.nq");
    String tables = "--tables-topic=" + Cluster.unique("tables");
    // A writer stays standalone until its tables are stored, which a short run may not see.
    try (Program producer =
        Program.start(
            folder,
            Map.of(),
            JellyKafka.SCRIPT,
            "produce",
            "-",
            "--input-format=nq",
            on(topic),
            tables,
            "--statements-per-record=9")) {
      Cluster.await()
          .until(
              () -> {
                Files.copy(input, producer.process().getOutputStream());
                return !dependentRecords().isEmpty();
              });
      producer.await().succeeded();
    }
    assertThat(call("inspect", on(topic), tables).succeeded().out())
        .contains("key frame (", "dependent (", "per statement")
        .containsPattern("tables +[0-9a-f]{16} ");
    String copy = topics.create("without-key-frames", 1);
    topics.sendValues(copy, dependentRecords().subList(0, 1));

    call("consume", on(copy), tables, "--to", out).succeeded();
    assertThat(Rdf.read(out)).isNotEmpty();

    Path impatient =
        JellyKafka.settingsFile(folder, Map.of("jelly.tables.fetch.timeout.ms", "1000"));
    List<Object> wrong = List.of("--tables-topic=no-such-tables", "--command-config", impatient);
    call("consume", on(copy), wrong, "--to", out).failed(1, "offset 0", "no-such-tables");
    Program.Result report = call("inspect", on(copy), wrong);
    assertThat(report.out()).contains("undecodable  1", "no-such-tables");
    assertThat(report.exitCode()).isOne();
  }

  @Test
  void aDamagedRecordStopsConsumeAndIsListedByInspect() throws IOException {
    topics.createNamed(topic, 2, Map.of());
    ProducerRecord<byte[], byte[]> turtle = record("<a:s> <a:p> 1, 2 .".getBytes(UTF_8));
    turtle.headers().add("Content-Type", "text/turtle".getBytes(UTF_8));
    topics.send(List.of(turtle, record(null), record(new byte[] {10, 99, 1}), turtle));

    call("consume", on(topic), "--to", folder.resolve("out.nq"))
        .failed(1, "offset 2 of partition 0");
    assertThat(folder).isEmptyDirectory();

    Program.Result report = call("inspect", on(topic));
    assertThat(report.exitCode()).isOne();
    assertThat(report.out())
        .contains(
            "partition 0: 4 records, offsets 0 to 3",
            "RDF text (2), tombstone (1)",
            "statements   4",
            "bytes        36, 9.0 per statement",
            "undecodable  1\n    offset 2: ",
            "partition 1: empty");
    call("consume", on(topic), "--partition=1", "--to", folder.resolve("none.nq")).succeeded();
    assertThat(folder.resolve("none.nq")).isEmptyFile();
  }

  @Test
  void abortedRecordsAreNotExported() throws IOException {
    topics.createNamed(topic, 1, Map.of());
    try (var producer =
        topics.producer(new ByteArraySerializer(), Map.of("transactional.id", topic))) {
      producer.initTransactions();
      for (String object : List.of("kept", "aborted")) {
        producer.beginTransaction();
        var unused = producer.send(record(("<a:s> <a:p> <a:" + object + "> .").getBytes(UTF_8)));
        producer.flush();
        if (object.equals("kept")) {
          producer.commitTransaction();
        } else {
          producer.abortTransaction();
        }
      }
    }
    Cluster.await().until(() -> topics.endOffsets(topic).containsValue(4L));

    call("consume", on(topic), "--input-format=ntriples", "--to", folder.resolve("o.nt"))
        .succeeded();

    assertThat(folder.resolve("o.nt")).hasContent("<a:s> <a:p> <a:kept> .");
  }

  @Test
  void aLineInAPipeReachesAFollowerAtOnce() throws IOException {
    topics.createNamed(topic, 1, Map.of());
    try (Program follower =
            Program.start(folder, Map.of(), JellyKafka.SCRIPT, "consume", on(topic), "--follow");
        Program producer =
            Program.start(
                folder,
                Map.of(),
                JellyKafka.SCRIPT,
                "produce",
                "-",
                "--input-format=nt",
                on(topic))) {
      OutputStream pipe = producer.process().getOutputStream();
      pipe.write("<a:s> <a:p> \"é\" .\n".getBytes(UTF_8));
      pipe.flush();

      assertThat(follower.awaitOutput("\n")).isEqualTo("<a:s> <a:p> \"é\" .\n");
      producer.await().succeeded();
    }
  }

  @Test
  void mistakesAreNamed() throws IOException {
    topics.createNamed(topic, 1, Map.of("max.message.bytes", "10000"));
    Path large =
        file("large.nt", "<a:s> <a:p> <a:o> .\n<a:s> <a:p> \"" + "x".repeat(20_000) + "\" .");

    call("produce", large, folder.resolve("gone.nt"), on(topic)).failed(1, "gone.nt: no such file");
    assertThat(topics.read(topic)).isEmpty();
    call("produce", large, on(topic)).failed(1, "large.nt", "max.message.bytes", "Sent 1 ");
    call("produce", file("bad.nt", "\n<a:s> ."), on(topic)).failed(1, "bad.nt: line 2");
    call("inspect", on("no-such-topic")).failed(1, "There is no topic no-such-topic");
    call("inspect", on(topic), "--partition=1").failed(1, "0 to 0, not 1");
    call("inspect", "--topic", topic).failed(1, "--bootstrap-server");
    call("consume", on(topic), "--follow", "--format=jsonld").failed(1, "--follow");
  }

  @Test
  void aSettingsFileLogsInAndARefusalIsAFailure() throws Exception {
    try (Broker broker = Cluster.newSaslBroker(List.of("ada"), Map.of());
        Admin admin = broker.admin()) {
      new Topics(broker).createNamed(topic, 1, Map.of());
      Path settings = JellyKafka.settingsFile(folder, Cluster.saslClient(broker, "ada"));
      List<Object> secured = List.of("--topic", topic, "--command-config", settings);
      Path input = file("in.nq", readings(3));
      Path out = folder.resolve("out.nq");

      allow(admin, AclOperation.READ);
      Cluster.await().until(() -> call("inspect", secured).exitCode() == 0);
      call("produce", input, secured).failed(1, "Sent 0 statements", "authoriz");

      allow(admin, AclOperation.WRITE);
      Cluster.await().until(() -> call("produce", input, secured).exitCode() == 0);
      call("consume", secured, "--to", out).succeeded();
      Rdf.assertIsomorphic(Rdf.read(input), Rdf.read(out));
    }
  }

  private void allow(Admin admin, AclOperation operation) throws Exception {
    AclBinding binding =
        new AclBinding(
            new ResourcePattern(ResourceType.TOPIC, topic, PatternType.LITERAL),
            new AccessControlEntry("User:ada", "*", operation, AclPermissionType.ALLOW));
    admin.createAcls(List.of(binding)).all().get();
  }

  private List<byte[]> dependentRecords() {
    return topics.read(topic).stream()
        .map(ConsumerRecord::value)
        .filter(value -> RecordInfo.of(value).kind() == RecordKind.DEPENDENT)
        .toList();
  }

  private ProducerRecord<byte[], byte[]> record(byte[] value) {
    return new ProducerRecord<>(topic, 0, null, value);
  }

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }
}
