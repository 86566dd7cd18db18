package io.github.jellykafka.it.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.cli.embedded.Loopback;
import io.github.jellykafka.cli.embedded.Worker;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.it.Deployed;
import io.github.jellykafka.it.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A real MQTT broker on loopback, with its own command-line clients. */
final class Mosquitto implements AutoCloseable {
  final int port = Loopback.freePort();
  private final Path directory;
  private Program server;

  /** The extra lines of its configuration follow those of its plain listener. */
  Mosquitto(Path directory, String... extra) throws IOException {
    Program.assumeInstalled("mosquitto");
    Program.assumeInstalled("mosquitto_pub");
    this.directory = directory;
    Files.writeString(
        directory.resolve("mosquitto.conf"),
        """
        per_listener_settings true
        user %s
        log_type all
        max_queued_messages 100000
        persistence true
        persistence_location %s/
        listener %d 127.0.0.1
        allow_anonymous true
        %s
        """
            .formatted(System.getProperty("user.name"), directory, port, String.join("\n", extra)));
    start();
  }

  void start() {
    server = Programs.serve(port, directory, "mosquitto", "-c", "mosquitto.conf");
  }

  /** A source on this broker, once it has subscribed. */
  Deployed source(Worker worker, String topic, String... settings) {
    Map<String, String> all = settings(topic, settings);
    Deployed source = Deployed.connector(worker, all);
    if (all.containsKey("name")) {
      // The worker may still show the failure of an earlier connector of this name.
      Cluster.await().until(() -> worker.client().failure(source.name()).isEmpty());
    }
    source.await(() -> log().contains("Sending SUBACK to jelly-kafka-" + source.name() + "\n"));
    return source;
  }

  Map<String, String> settings(String topic, String... settings) {
    Map<String, String> all = Gateway.settings("MqttSourceConnector", settings);
    all.put("topic", topic);
    all.putIfAbsent("mqtt.url", "mqtt://127.0.0.1:" + port);
    all.putIfAbsent("mqtt.topics", topic + "/#");
    return all;
  }

  /** Returns once the broker has acknowledged it. */
  void publish(String topic, byte[] payload, String... options) throws IOException {
    client(
        "mosquitto_pub", payload, Stream.concat(Stream.of("-t", topic, "-s"), Stream.of(options)));
  }

  /** Publishes each line as a message. */
  String publishLines(String topic, String lines) throws IOException {
    return client("mosquitto_pub", lines.getBytes(UTF_8), Stream.of("-t", topic, "-l"));
  }

  /** Has the broker keep a topic's messages, and then gives this many of them. */
  List<String> collect(String topic, int count) throws IOException {
    Stream<String> until =
        count == 0
            ? Stream.of("-E")
            : Stream.of("-C", "" + count, "-W", "" + Cluster.PATIENCE.toSeconds());
    return client(
            "mosquitto_sub",
            new byte[0],
            Stream.concat(Stream.of("-t", topic, "-c", "-i", topic), until))
        .lines()
        .toList();
  }

  String log() throws IOException {
    return Files.readString(server.errFile());
  }

  @Override
  public void close() {
    // It saves its sessions when it is asked to stop.
    server.process().destroy();
    server.process().onExit().join();
  }

  private String client(String program, byte[] input, Stream<String> options) throws IOException {
    try (Program client =
        Program.start(
            directory,
            Map.of(),
            program,
            "-h",
            "127.0.0.1",
            "-p",
            port,
            "-q",
            1,
            options.toList())) {
      client.process().getOutputStream().write(input);
      return client.await().succeeded().out();
    }
  }
}
