package io.github.jellykafka.cli.embedded;

import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.common.Uuid;

/** A real Kafka broker, its own controller, in a child process on loopback. */
public final class Broker implements AutoCloseable {
  private static final int PROBE_TIMEOUT_MS = 5_000;

  private final int port = Loopback.freePort();
  private final int saslPort = Loopback.freePort();
  private final ChildJvm jvm;

  /**
   * Describes a broker, which {@link #start} starts.
   *
   * @param directory a folder of its own for settings, data and log
   * @param overrides broker settings. With {@code sasl.enabled.mechanisms} among them, the broker
   *     also has a listener named SASL_PLAINTEXT, at {@link #saslBootstrapServers}.
   */
  public Broker(Installation installation, Path directory, Map<String, String> overrides) {
    this(installation, directory, overrides, ChildJvm.LIGHT);
  }

  /** The same, with these options for its JVM. */
  public Broker(
      Installation installation,
      Path directory,
      Map<String, String> overrides,
      List<String> jvmOptions) {
    Path file =
        PropertiesFiles.write(
            directory.resolve("broker.properties"), settings(directory, overrides));
    List<String> options = new ArrayList<>(jvmOptions);
    options.add("-Xmx768m");
    options.add("-D" + Tether.FORMAT_PROPERTY + "=" + Uuid.randomUuid());
    jvm =
        new ChildJvm(
            "broker",
            directory,
            ChildJvm.jarsIn(installation.kafkaLibs()),
            options,
            List.of("kafka.Kafka", file.toString()));
  }

  /** Starts the broker, or starts it again with the same data and ports, and waits for it. */
  public Broker start() {
    jvm.start();
    jvm.awaitReady(() -> isListening() && isServing());
    return this;
  }

  /** The address for clients without authentication. */
  public String bootstrapServers() {
    return Loopback.HOST + ":" + port;
  }

  /** The address for clients that use SASL, if the broker's settings enable a mechanism. */
  public String saslBootstrapServers() {
    return Loopback.HOST + ":" + saslPort;
  }

  /** A new client, which the caller closes. */
  public Admin admin() {
    return Admin.create(Map.of("bootstrap.servers", bootstrapServers()));
  }

  /** The broker's process: to stop it, kill it or read its log. */
  public ChildJvm process() {
    return jvm;
  }

  @Override
  public void close() {
    jvm.close();
  }

  private Map<String, String> settings(Path directory, Map<String, String> overrides) {
    String controller = Loopback.HOST + ":" + Loopback.freePort();
    String listeners = "PLAINTEXT://" + bootstrapServers();
    if (overrides.containsKey("sasl.enabled.mechanisms")) {
      listeners += ",SASL_PLAINTEXT://" + saslBootstrapServers();
    }
    Map<String, String> settings = PropertiesFiles.example("broker.properties");
    settings.put("listeners", listeners + ",CONTROLLER://" + controller);
    settings.put("advertised.listeners", listeners);
    settings.put("controller.quorum.voters", "1@" + controller);
    settings.put("log.dirs", directory.resolve("data").toString());
    settings.putAll(overrides);
    return settings;
  }

  private boolean isListening() {
    try (Socket socket = new Socket(Loopback.ADDRESS, port)) {
      return socket.isConnected();
    } catch (IOException notYet) {
      return false;
    }
  }

  private boolean isServing() {
    try (Admin admin = admin()) {
      DescribeClusterOptions options = new DescribeClusterOptions().timeoutMs(PROBE_TIMEOUT_MS);
      return !admin.describeCluster(options).nodes().get().isEmpty();
    } catch (ExecutionException notYet) {
      return false;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
