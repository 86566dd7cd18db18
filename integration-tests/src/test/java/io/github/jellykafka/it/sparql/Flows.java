package io.github.jellykafka.it.sparql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.it.Deployed;
import io.github.jellykafka.it.Rdf;
import io.github.jellykafka.it.Topics;
import io.github.jellykafka.serde.JellyDeserializer;
import io.github.jellykafka.serde.JellySerializer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.jena.riot.Lang;
import org.apache.jena.sparql.core.Quad;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/** The connectors that the tests deploy, and how to tell that one has finished. */
public final class Flows {
  static final String PREFIXES =
      "PREFIX : <urn:ex:> PREFIX xsd: <http://www.w3.org/2001/XMLSchema#> ";

  private static final String PACKAGE = "io.github.jellykafka.connect.";
  private static final String TABLES = "jelly-tables";
  private static final JellySerializer JELLY = new JellySerializer();

  private Flows() {}

  static Map<String, String> fileSource(Path file, String topic, String... more) {
    return settings(
        "file.RdfFileSourceConnector",
        Map.of("files", file.toString(), "topic", topic, "files.settle.ms", "0"),
        more);
  }

  public static Map<String, String> sparqlSink(
      Map<String, String> store, String topic, String... more) {
    Map<String, String> settings = settings("sparql.SparqlSinkConnector", store, more);
    settings.put("topics", topic);
    settings.putIfAbsent("consumer.override.isolation.level", "read_committed");
    return settings;
  }

  static Map<String, String> sparqlSource(RealStore store, String topic, String... more) {
    return settings(
        "sparql.SparqlSourceConnector",
        Map.of("sparql.query.url", store.queryUrl(), "topic", topic),
        more);
  }

  /** Sends a file to a new topic, and gives its name. */
  static String publish(Path file, int partitions, String... more) {
    String topic = Topics.shared().create("sparql-in", partitions);
    runSource(fileSource(file, topic, more), "done");
    return topic;
  }

  /** Runs a sink until it has committed all that its topic holds. */
  static void drain(Map<String, String> settings) {
    try (Deployed sink = Deployed.connector(settings)) {
      awaitDrained(sink, settings.get("topics"));
    }
  }

  static void awaitDrained(Deployed sink, String topic) {
    Map<TopicPartition, Long> ends = new HashMap<>();
    // A transaction's marker has an offset too, but no sink ever commits past it.
    Topics.shared()
        .read(topic)
        .forEach(
            record -> ends.put(new TopicPartition(topic, record.partition()), record.offset() + 1));
    sink.await(
        () -> {
          Map<TopicPartition, Long> committed = Topics.shared().committed(sink.group());
          return ends.entrySet().stream()
              .allMatch(end -> committed.getOrDefault(end.getKey(), 0L) >= end.getValue());
        });
  }

  /** Reads the store once, and gives the topic. */
  static String export(RealStore store, String... more) {
    String topic = Topics.shared().create("sparql-out", 2);
    runSource(sparqlSource(store, topic, more), "complete");
    return topic;
  }

  /** What the file sink writes of a topic, as Jena reads it. */
  static List<Quad> throughFile(String topic, Path folder) throws IOException {
    Path directory = Files.createDirectory(folder.resolve(topic));
    drain(
        settings(
            "file.RdfFileSinkConnector",
            Map.of(
                "topics",
                topic,
                "directory",
                directory.toString(),
                "format",
                "nquads",
                "roll.idle.ms",
                "200"),
            "consumer.override.isolation.level=read_committed"));
    // Labels hold across a sink's files, so they are read as one document.
    StringBuilder text = new StringBuilder();
    try (Stream<Path> files = Files.list(directory)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        text.append(Files.readString(file));
      }
    }
    return Rdf.parse(text.toString(), Lang.NQUADS);
  }

  static List<Quad> statementsOf(String topic) {
    JellyDeserializer values =
        new JellyDeserializer(Topics.shared().settings(Map.of("jelly.tables.topic", TABLES)));
    return Topics.shared().read(topic, values).stream()
        .flatMap(record -> record.value().quads().stream())
        .toList();
  }

  static ProducerRecord<byte[], byte[]> record(String topic, String key, String trig) {
    byte[] value = trig == null ? null : JELLY.serialize(topic, RdfBatch.of(trig(trig)));
    return new ProducerRecord<>(topic, key == null ? null : key.getBytes(UTF_8), value);
  }

  static List<Quad> trig(String text) {
    return Rdf.parse(PREFIXES + text, Lang.TRIG);
  }

  private static void runSource(Map<String, String> settings, String finished) {
    try (Deployed source = Deployed.connector(settings)) {
      awaitFinished(source, finished);
    }
  }

  /** Waits until the source has committed an offset in which this flag is set. */
  static void awaitFinished(Deployed source, String flag) {
    source.await(
        () ->
            source.worker().client().offsets(source.name()).stream()
                .anyMatch(entry -> entry.getAsJsonObject("offset").get(flag).getAsBoolean()));
  }

  private static Map<String, String> settings(
      String connector, Map<String, String> base, String... more) {
    Map<String, String> settings = new HashMap<>(base);
    settings.put("connector.class", PACKAGE + connector);
    for (String pair : more) {
      String[] parts = pair.split("=", 2);
      settings.put(parts[0], parts[1]);
    }
    return settings;
  }
}
