package io.github.jellykafka.it.install;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.it.Program;
import io.github.jellykafka.it.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.images.builder.Transferable;
import org.testcontainers.utility.MountableFile;

/** The files in {@code docker/}, and the archive in the official Kafka image. */
class DockerIT {
  private static final String STATEMENT = "<a:s> <a:p> \"in a container\" .\n";
  private static final String START_WORKER =
      """
      cd /tmp && mkdir plugins out && unzip -q plugin.zip -d plugins
      { cat plugins/*/etc/connect-standalone.properties; echo plugin.path=/tmp/plugins; } > worker.properties
      /opt/kafka/bin/connect-standalone.sh -daemon worker.properties source.properties sink.properties
      """;
  private static final String SOURCE =
      """
      name=source
      connector.class=io.github.jellykafka.connect.file.RdfFileSourceConnector
      files=/tmp/in.nt
      topic=rdf
      """;
  private static final String SINK =
      """
      name=sink
      connector.class=io.github.jellykafka.connect.file.RdfFileSinkConnector
      topics=rdf
      directory=/tmp/out
      format=ntriples
      consumer.override.isolation.level=read_committed
      roll.idle.ms=200
      """;

  @Test
  void theComposeStackIsValidAndPublishesOnLoopbackOnly(@TempDir Path empty) {
    Program.assumeInstalled("docker");
    // Checking the file needs no engine, so the client is given none.
    Map<String, String> noEngine = Map.of("DOCKER_HOST", "unix://" + empty.resolve("none"));
    Path folder = Project.root().resolve("docker");
    try (Program version = Program.start(folder, noEngine, "docker", "compose", "version")) {
      assumeTrue(version.await().exitCode() == 0, "Needs docker compose");
    }

    try (Program check =
        Program.start(folder, noEngine, "docker", "compose", "config", "--format=json")) {
      JsonObject services =
          JsonParser.parseString(check.await().succeeded().out())
              .getAsJsonObject()
              .getAsJsonObject("services");

      assertThat(services.keySet()).containsExactlyInAnyOrder("kafka", "connect", "fuseki");
      assertThat(services.asMap().values())
          .flatMap(service -> service.getAsJsonObject().getAsJsonArray("ports").asList())
          .map(port -> port.getAsJsonObject().get("host_ip").getAsString())
          .containsExactly("127.0.0.1", "127.0.0.1", "127.0.0.1");
    }
  }

  @Test
  void theArchiveMovesDataInTheOfficialKafkaImage() throws Exception {
    assumeTrue(
        isEngineConfigured() && DockerClientFactory.instance().isDockerAvailable(),
        "Needs a Docker engine");
    // Broker and worker share the container, which publishes no port.
    try (GenericContainer<?> kafka = new GenericContainer<>("apache/kafka:4.4.0")) {
      kafka
          .withCopyFileToContainer(MountableFile.forHostPath(Archives.plugin()), "/tmp/plugin.zip")
          .withCopyToContainer(Transferable.of(STATEMENT), "/tmp/in.nt")
          .withCopyToContainer(Transferable.of(SOURCE), "/tmp/source.properties")
          .withCopyToContainer(Transferable.of(SINK), "/tmp/sink.properties")
          .waitingFor(Wait.forLogMessage(".*Kafka Server started.*", 1))
          .withStartupTimeout(Cluster.PATIENCE)
          .start();

      assertThat(kafka.execInContainer("sh", "-ec", START_WORKER).getExitCode()).isZero();

      Cluster.await()
          .until(
              () -> kafka.execInContainer("sh", "-c", "cat /tmp/out/*.nt").getStdout(),
              STATEMENT::equals);
    }
  }

  /** Without any sign of an engine, Testcontainers need not go looking for one. */
  private static boolean isEngineConfigured() {
    return System.getenv("DOCKER_HOST") != null || Files.exists(Path.of("/var/run/docker.sock"));
  }
}
