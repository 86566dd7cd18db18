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
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.jena.riot.Lang;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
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
      source.await(
          () -> broker.log().split("Received PUBACK from jelly-kafka-", -1).length - 1 == 6);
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
