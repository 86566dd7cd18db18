package io.github.jellykafka.it.file;

import io.github.jellykafka.cli.embedded.Worker;
import io.github.jellykafka.it.Deployed;
import io.github.jellykafka.it.Rdf;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.jena.sparql.core.Quad;

/** Deploys the file connectors with short waits. Further settings are given as {@code k=v}. */
final class FileConnectors {
  private static final String PACKAGE = "io.github.jellykafka.connect.file.";

  private FileConnectors() {}

  static Map<String, String> sourceSettings(Object files, String topic, String... more) {
    return with(
        Map.of(
            "connector.class",
            PACKAGE + "RdfFileSourceConnector",
            "files",
            files.toString(),
            "topic",
            topic,
            "files.settle.ms",
            "0",
            "files.watch.interval.ms",
            "50"),
        more);
  }

  static Deployed source(Worker worker, Object files, String topic, String... more) {
    return Deployed.connector(worker, sourceSettings(files, topic, more));
  }

  static Deployed sink(Worker worker, String topic, Path directory, String... more) {
    return Deployed.connector(worker, sinkSettings(topic, directory, more));
  }

  static Map<String, String> sinkSettings(String topic, Path directory, String... more) {
    return with(
        Map.of(
            "connector.class",
            PACKAGE + "RdfFileSinkConnector",
            "topics",
            topic,
            "directory",
            directory.toString(),
            "format",
            "nquads",
            "roll.idle.ms",
            "300",
            "consumer.override.isolation.level",
            "read_committed"),
        more);
  }

  static List<Path> visible(Path directory) {
    if (Files.notExists(directory)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(directory)) {
      return entries.filter(Files::isRegularFile).sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The statements of a sink's files, each read as a document of its own. */
  static List<Quad> written(Path directory) {
    return visible(directory).stream().flatMap(file -> Rdf.read(file).stream()).toList();
  }

  private static Map<String, String> with(Map<String, String> defaults, String... more) {
    Map<String, String> settings = new HashMap<>(defaults);
    for (String setting : more) {
      settings.put(setting.split("=", 2)[0], setting.split("=", 2)[1]);
    }
    return settings;
  }
}
