package io.github.jellykafka.it.converter;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.cli.embedded.ChildJvm;
import io.github.jellykafka.cli.embedded.Installation;
import io.github.jellykafka.cli.embedded.Worker;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.it.Deployed;
import io.github.jellykafka.it.Project;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import org.apache.commons.io.file.PathUtils;

/** A worker that has another vendor's plugin beside ours, in a class loader of its own. */
public final class VendorWorker implements AutoCloseable {
  /** The build's modules that hold the newest and the oldest Kafka. */
  public static final String NEWEST = "cli/kafka";

  public static final String OLDEST = "integration-tests/kafka-3.9";

  private final Worker worker;

  /** Starts it, with the user's classes in a jar in our plugin's lib folder. */
  public VendorWorker(String kafkaModule, Path plugins, Class<?>... usersClasses)
      throws IOException {
    PathUtils.copyDirectory(Cluster.installation().pluginPath(), plugins);
    try (Stream<Path> folders = Files.list(plugins)) {
      Path ours = folders.findFirst().orElseThrow();
      writeJar(ours.resolve("lib/users.jar"), List.of(usersClasses), Map.of());
    }
    writeJar(
        plugins.resolve("vendor.jar"),
        List.of(
            VendorSource.class,
            VendorSource.Reader.class,
            VendorSink.class,
            VendorSink.Printer.class),
        Map.of(
            "org.apache.kafka.connect.source.SourceConnector", VendorSource.class.getName(),
            "org.apache.kafka.connect.sink.SinkConnector", VendorSink.class.getName(),
            // Whatever looks for a parser with this plugin's class loader fails.
            "jakarta.json.spi.JsonProvider", "vendor.UnusableJson",
            "javax.xml.parsers.SAXParserFactory", "vendor.UnusableXml",
            "javax.xml.stream.XMLInputFactory", "vendor.UnusableXml"));
    Path kafka = Project.root().resolve(kafkaModule).resolve("target/libs");
    worker =
        Cluster.newWorker(
            new Installation(kafka, plugins, ChildJvm.LIGHT), Cluster.broker(), Map.of());
  }

  /** A {@link VendorSource}, with more settings as in a properties file. */
  public Deployed source(Path directory, String topic, String more) throws IOException {
    return deploy(VendorSource.class, directory, "topic=" + topic + "\n" + more);
  }

  /** A {@link VendorSink}, with more settings as in a properties file. */
  public Deployed sink(String topic, Path directory, String more) throws IOException {
    return deploy(VendorSink.class, directory, "topics=" + topic + "\n" + more);
  }

  /** The settings of a connector's own converter. */
  public static String converter(String tablesTopic) {
    return """
    value.converter=io.github.jellykafka.connect.JellyConverter
    value.converter.jelly.tables.topic=%s
    value.converter.bootstrap.servers=%s
    """
        .formatted(tablesTopic, Cluster.broker().bootstrapServers());
  }

  /** The settings with which a sink sets bad records aside. */
  public static String deadLetters(String topic) {
    return """
    errors.tolerance=all
    errors.deadletterqueue.topic.name=%s
    errors.deadletterqueue.context.headers.enable=true
    """
        .formatted(topic);
  }

  /** What a sink has printed, in the order of the offsets. */
  public static List<String> printed(Path directory) throws IOException {
    List<String> values = new ArrayList<>();
    try (Stream<Path> files = Files.list(directory)) {
      for (Path file : files.filter(f -> f.toString().endsWith(".txt")).sorted().toList()) {
        values.add(Files.readString(file));
      }
    }
    return values;
  }

  @Override
  public void close() {
    worker.close();
  }

  private Deployed deploy(Class<?> connector, Path directory, String more) throws IOException {
    Properties properties = new Properties();
    properties.load(new StringReader(more));
    Map<String, String> settings = new HashMap<>();
    properties.forEach((name, value) -> settings.put((String) name, (String) value));
    settings.put("connector.class", connector.getName());
    settings.put("directory", directory.toString());
    return Deployed.connector(worker, settings);
  }

  private static void writeJar(Path file, List<Class<?>> classes, Map<String, String> services)
      throws IOException {
    try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(file))) {
      for (Class<?> type : classes) {
        String name = type.getName().replace('.', '/') + ".class";
        jar.putNextEntry(new ZipEntry(name));
        try (InputStream code = type.getClassLoader().getResourceAsStream(name)) {
          code.transferTo(jar);
        }
      }
      for (var service : services.entrySet()) {
        jar.putNextEntry(new ZipEntry("META-INF/services/" + service.getKey()));
        jar.write(service.getValue().getBytes(UTF_8));
      }
    }
  }
}
