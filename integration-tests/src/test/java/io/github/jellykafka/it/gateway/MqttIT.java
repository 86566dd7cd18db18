package io.github.jellykafka.it.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.cli.embedded.Loopback;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.it.Deployed;
import io.github.jellykafka.it.OnBothWorkers;
import io.github.jellykafka.it.Program;
import io.github.jellykafka.it.Rdf;
import io.github.jellykafka.it.Topics;
import io.github.jellykafka.rdf.RdfOutput;
import io.github.jellykafka.rdf.RdfSyntax;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.jena.riot.Lang;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The MQTT source, against Mosquitto. */
@OnBothWorkers
class MqttIT {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"3.1.1", "5"})
  void goodMessagesAreStoredAndBadOnesReported(String version) throws Exception {
    String topic = Topics.shared().create("mqtt", 2);
    String errors = topic + "/errors";
    boolean five = version.equals("5");
    try (Mosquitto broker = new Mosquitto(directory);
        Deployed source =
            broker.source(
                Cluster.worker(),
                topic,
                "mqtt.version",
                version,
                "mqtt.error.topic",
                errors,
                "input.max.bytes",
                "100000")) {
      broker.collect(errors, 0);
      broker.publish(topic + "/a", Items.jelly(Items.text(0)));
      broker.publish(topic + "/a", "not RDF".getBytes(UTF_8));
      broker.publish(topic + "/b", new byte[3_000_000]);
      broker.publish(
          topic + "/a",
          RdfOutput.toBytes(RdfSyntax.JELLY, RdfBatch.of(Rdf.parse(Items.text(1), Lang.NQUADS))),
          "-q",
          "0");
      if (five) {
        broker.publish(
            topic + "/a",
            Items.text(2).getBytes(UTF_8),
            "-V",
            "5",
            "-D",
            "publish",
            "content-type",
            "text/turtle");
      } else {
        broker.publish(topic + "/a", Items.jelly(Items.text(2)), "-q", "2");
      }

      List<String> reports = broker.collect(errors, 2);
      assertThat(reports.get(0))
          .contains(topic + "/a", "Not valid jelly", "\"payload\":\"bm90IFJERg==\"");
      assertThat(reports.get(1)).contains(topic + "/b", "input.max.bytes", "\"bytes\":3000000");
      // Four messages of QoS 1, and the two reports that come back.
      source.await(() -> acknowledgements(broker) == 6);
      assertThat(Items.numbers(Items.stored(topic).toString())).containsExactly(0, 1, 2);
      assertThat(Topics.shared().read(topic))
          .map(record -> new String(record.key(), UTF_8) + " " + Items.header(record, "rdf.source"))
          .containsOnly(topic + "/a mqtt:" + topic + "/a");

      broker.close();
      broker.start();
      broker.publish(topic + "/a", Items.jelly(Items.text(3)));
      source.await(() -> Items.numbers(Items.stored(topic).toString()).contains(3));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"3.1.1", "5"})
  void everyMessageOfABurstOfBadOnesIsReported(String version) throws Exception {
    String topic = Topics.shared().create("burst", 1);
    String errors = "errors/" + topic;
    try (Mosquitto broker = new Mosquitto(directory);
        Deployed source = turtleSource(broker, topic, version, "mqtt.error.topic", errors)) {
      broker.collect(errors, 0);
      List<String> bad = IntStream.range(0, 200).mapToObj("bad %d"::formatted).toList();
      broker.publishLines(topic + "/a", String.join("\n", bad) + "\n" + Items.text(1));
      source.await(() -> acknowledgements(broker) == 201);
      assertThat(broker.log().split("Received PUBLISH from jelly-kafka-")).hasSize(201);
      assertThat(broker.collect(errors, 200))
          .map(
              report -> Base64.getDecoder().decode(Items.mark(report).get("payload").getAsString()))
          .map(payload -> new String(payload, UTF_8))
          .isEqualTo(bad);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "3.1.1, max_packet_size",
    "3.1.1, message_size_limit",
    "5, max_packet_size",
    "5, message_size_limit"
  })
  void aReportIsShortenedToWhatTheBrokerTakes(String version, String limit) throws Exception {
    String topic = Topics.shared().create("narrow", 1);
    String errors = "errors/" + topic;
    try (Mosquitto broker = new Mosquitto(directory, limit + " 2000");
        Deployed source = turtleSource(broker, topic, version, "mqtt.error.topic", errors)) {
      broker.collect(errors, 0);
      broker.publishLines(
          topic + "/a", ("?" + " ".repeat(1798) + "?\n").repeat(3) + "not RDF\n" + Items.text(1));
      source.await(() -> acknowledgements(broker) == 5);
      List<String> reports = broker.collect(errors, 4);
      assertThat(reports)
          .filteredOn(report -> !report.contains("\"payload\":\"bm90IFJERg==\""))
          .hasSize(3)
          .allSatisfy(
              report ->
                  assertThat(report)
                      .contains(topic + "/a", "Not valid turtle", "\"bytes\":1800")
                      .doesNotContain("payload"));
      assertThat(Items.numbers(Items.stored(topic).toString())).containsOnly(1);
    }
  }

  @Test
  void aBadMessageStaysWithABrokerThatRefusesItsReport() throws Exception {
    String topic = Topics.shared().create("muted", 1);
    Path rules = Files.writeString(directory.resolve("acl"), "topic readwrite " + topic + "/#\n");
    try (Mosquitto broker = new Mosquitto(directory, "acl_file " + rules)) {
      try (Deployed source = turtleSource(broker, topic, "5", "name", topic)) {
        broker.publishLines(topic + "/a", "not RDF");
        assertThat(source.awaitFailure()).contains("NOT_AUTHORIZED", "mqtt.error.topic");
        assertThat(acknowledgements(broker)).isZero();
      }
      String errors = topic + "/errors";
      broker.collect(errors, 0);
      try (Deployed unused =
          turtleSource(broker, topic, "5", "name", topic, "mqtt.error.topic", errors)) {
        assertThat(broker.collect(errors, 1).get(0)).contains("bm90IFJERg==");
      }
    }
  }

  @Test
  void aMessageThatKafkaRefusedStaysWithTheBroker() throws Exception {
    String topic = Topics.shared().create("refusing", 1, Map.of("max.message.bytes", "100"));
    String other = Topics.shared().create("taking", 1);
    try (Mosquitto broker = new Mosquitto(directory)) {
      try (Deployed source =
          turtleSource(broker, topic, "5", "name", topic, "errors.tolerance", "all")) {
        broker.publishLines(topic + "/a", Items.text(1));
        source.awaitFailure();
        assertThat(acknowledgements(broker)).isZero();
      }
      try (Deployed source =
          turtleSource(broker, other, "5", "name", topic, "mqtt.topics", topic + "/#")) {
        source.await(() -> Items.stored(other).size() == 1);
      }
    }
  }

  @Test
  void aBaseDirectionThatTheConverterMayRefuseIsReported() throws Exception {
    String topic = Topics.shared().create("rows", 1);
    String errors = "errors/" + topic;
    try (Mosquitto broker = new Mosquitto(directory);
        Deployed source =
            turtleSource(
                broker,
                topic,
                "5",
                Gateway.withConverter(
                    "mqtt.error.topic", errors, "value.converter.jelly.version", "1.1"))) {
      broker.collect(errors, 0);
      broker.publishLines(topic + "/a", "<urn:s> <urn:p> 'x'@ar--rtl .\n" + Items.text(1));
      source.await(() -> acknowledgements(broker) == 2);
      assertThat(broker.collect(errors, 1).get(0)).contains("base direction");
      assertThat(Items.stored(topic)).hasSize(1);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"3.1.1", "5"})
  void aNewTaskRepeatsNoRetainedMessageAndEndsRemovedSubscriptions(String version)
      throws Exception {
    String topic = Topics.shared().create("session", 1);
    String errors = "errors/" + topic;
    try (Mosquitto broker = new Mosquitto(directory)) {
      broker.collect(errors, 0);
      broker.publish("kept/a", Items.text(0).getBytes(UTF_8), "-r");
      broker.publish("added/a", Items.text(1).getBytes(UTF_8), "-r");
      try (Deployed source =
          turtleSource(broker, topic, version, "name", topic, "mqtt.topics", "kept/+,removed/#")) {
        source.await(() -> acknowledgements(broker) == 1);
        source.await(() -> source.worker().client().offsets(topic).toString().contains("kept/+"));
      }
      broker.publishLines("removed/a", Items.text(2));
      try (Deployed source =
          turtleSource(
              broker,
              topic,
              version,
              "name",
              topic,
              "mqtt.topics",
              "kept/+,added/#",
              "mqtt.error.topic",
              errors)) {
        source.await(() -> broker.log().contains("Sending UNSUBACK"));
        source.await(() -> broker.log().split(Pattern.quote(topic + " 1 kept/+"), -1).length == 3);
        broker.publishLines("removed/a", Items.text(3));
        broker.publishLines("kept/a", Items.text(4));
        source.await(() -> Items.numbers(Items.stored(topic).toString()).contains(4));
        assertThat(Items.numbers(Items.stored(topic).toString())).containsExactly(0, 1, 4);
        assertThat(broker.collect(errors, 1).get(0))
            .contains("removed/a", "mqtt.topics")
            .doesNotContain("payload");
        assertThat(broker.log().split("Received PUBLISH from jelly-kafka-")).hasSize(2);
      }
    }
  }

  private static Deployed turtleSource(
      Mosquitto broker, String topic, String version, String... more) {
    return broker.source(
        Cluster.worker(),
        topic,
        ArrayUtils.addAll(more, "mqtt.version", version, "input.format", "turtle"));
  }

  private static int acknowledgements(Mosquitto broker) throws IOException {
    return broker.log().split("Received PUBACK from jelly-kafka-", -1).length - 1;
  }

  @Test
  void tlsAndPasswordsAreChecked() throws Exception {
    String topic = Topics.shared().create("mqtts", 1);
    Certificate certificate = Certificate.create(directory);
    Path passwords = directory.resolve("passwords");
    Program.assumeInstalled("mosquitto_passwd");
    Program.run(directory, "mosquitto_passwd", "-c", "-b", passwords, "bridge", "mqtt-secret")
        .succeeded();
    int port = Loopback.freePort();
    try (Mosquitto broker =
        new Mosquitto(
            directory,
            "listener " + port + " 127.0.0.1",
            "certfile " + certificate.chain(),
            "keyfile " + certificate.key(),
            "password_file " + passwords)) {
      BiFunction<String, String, String[]> settings =
          (host, password) ->
              new String[] {
                "mqtt.url",
                "mqtts://" + host + ":" + port,
                "mqtt.username",
                "bridge",
                "mqtt.password",
                password,
                "mqtt.tls.trust.file",
                certificate.chain().toString(),
                "input.format",
                "turtle"
              };
      try (Deployed good =
              broker.source(Cluster.worker(), topic, settings.apply("localhost", "mqtt-secret"));
          Deployed wrongPassword =
              Deployed.connector(broker.settings(topic, settings.apply("localhost", "wrong")));
          Deployed wrongName =
              Deployed.connector(
                  broker.settings(topic, settings.apply("127.0.0.1", "mqtt-secret")))) {
        assertThat(wrongPassword.awaitFailure()).contains("NOT_AUTHORIZED");
        assertThat(wrongName.awaitFailure()).contains("subject alternative names");
        broker.publishLines(topic + "/a", Items.text(1));
        good.await(() -> Items.stored(topic).size() == 1);
      }
      assertThat(Cluster.worker().process().log()).doesNotContain("mqtt-secret");
    }
  }
}
