package io.github.jellykafka.cli.embedded;

import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A real Connect worker in a child process on loopback. Its class path holds only Kafka, so it
 * loads the plugin from {@code plugin.path} as any worker does. Its settings start from the
 * examples in {@code config/}.
 */
public final class Worker implements AutoCloseable {
  private final Map<String, String> settings;
  private final ConnectClient client;
  private final ChildJvm jvm;

  /** Kafka's two kinds of worker. */
  public enum Mode {
    STANDALONE("connect-standalone.properties", "org.apache.kafka.connect.cli.ConnectStandalone"),
    DISTRIBUTED(
        "connect-distributed.properties", "org.apache.kafka.connect.cli.ConnectDistributed");

    private final String example;
    private final String mainClass;

    Mode(String example, String mainClass) {
      this.example = example;
      this.mainClass = mainClass;
    }

    /** The settings of this kind's file in {@code config/}. */
    public Map<String, String> exampleSettings() {
      return PropertiesFiles.example(example);
    }
  }

  /**
   * Describes a worker, which {@link #start} starts.
   *
   * @param directory a folder of its own for settings, offsets and log
   * @param overrides worker settings, except for {@code listeners}
   */
  public Worker(
      Mode mode,
      Installation installation,
      Path directory,
      String bootstrapServers,
      Map<String, String> overrides) {
    this(mode, mode.exampleSettings(), installation, directory, bootstrapServers, overrides);
  }

  /** The same, starting from these settings instead of the example's. */
  public Worker(
      Mode mode,
      Map<String, String> base,
      Installation installation,
      Path directory,
      String bootstrapServers,
      Map<String, String> overrides) {
    URI address = URI.create("http://" + Loopback.HOST + ":" + Loopback.freePort());
    Map<String, String> all = new HashMap<>(base);
    all.put("bootstrap.servers", bootstrapServers);
    all.put("value.converter.bootstrap.servers", bootstrapServers);
    all.put("plugin.path", installation.pluginPath().toAbsolutePath().toString());
    // Scanning every class for plugins would take most of the start.
    all.put("plugin.discovery", "service_load");
    all.replace("offset.storage.file.filename", directory.resolve("offsets").toString());
    all.putAll(overrides);
    all.put("listeners", address.toString());
    settings = Map.copyOf(all);
    client = new ConnectClient(address);
    Path file = PropertiesFiles.write(directory.resolve("worker.properties"), settings);
    jvm =
        new ChildJvm(
            "worker",
            directory,
            ChildJvm.jarsIn(installation.kafkaLibs()),
            installation.workerJvmOptions(),
            List.of(mode.mainClass, file.toString()));
  }

  /** Starts the worker, or starts it again on the same port, and waits until it takes requests. */
  public Worker start() {
    jvm.start();
    jvm.awaitReady(client::isHealthy);
    return this;
  }

  /** A client of the worker's REST API. */
  public ConnectClient client() {
    return client;
  }

  /** All the settings with which the worker runs. */
  public Map<String, String> settings() {
    return settings;
  }

  /** The worker's process: to stop it, kill it or read its log. */
  public ChildJvm process() {
    return jvm;
  }

  @Override
  public void close() {
    jvm.close();
  }
}
