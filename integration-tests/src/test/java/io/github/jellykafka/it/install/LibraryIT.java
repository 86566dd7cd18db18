package io.github.jellykafka.it.install;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.cli.embedded.ChildJvm;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.it.Program;
import io.github.jellykafka.it.Project;
import io.github.jellykafka.it.Rdf;
import io.github.jellykafka.it.Topics;
import io.github.jellykafka.serde.JellyDeserializer;
import io.github.jellykafka.serde.JellySerializer;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipFile;
import org.apache.commons.io.file.PathUtils;
import org.apache.jena.riot.Lang;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The serde as an ordinary Maven library. */
class LibraryIT {
  /** Takes all but our own artifacts from what this build has already downloaded. */
  private static final String SETTINGS =
      """
      <settings>
        <activeProfiles><activeProfile>downloaded</activeProfile></activeProfiles>
        <profiles><profile>
          <id>downloaded</id>
          <repositories><repository>%1$s</repository></repositories>
          <pluginRepositories><pluginRepository>%1$s</pluginRepository></pluginRepositories>
        </profile></profiles>
      </settings>
      """
          .formatted(
              "<id>downloaded</id><url>%s</url><releases><checksumPolicy>ignore</checksumPolicy></releases>"
                  .formatted(Maven.LOCAL_REPOSITORY.toUri()));

  @TempDir Path app;
  @TempDir Path repository;

  @Test
  void aStreamsApplicationBuildsAndRunsOutsideTheCheckout() throws IOException {
    install("parent", Project.root());
    install("proto", Project.root().resolve("proto"));
    install("serde", Project.root().resolve("serde"));
    PathUtils.copyDirectory(
        Project.root().resolve("integration-tests/src/test/resources/streams-app"), app);

    Program.run(
            app,
            Maven.BIN.resolve("mvn"),
            List.of("-B", "-q", "-gs", Files.writeString(app.resolve("settings.xml"), SETTINGS)),
            List.of(
                "-Dmaven.repo.local=" + repository, "-Djelly-kafka.version=" + Project.version()),
            List.of("compile", "dependency:build-classpath"))
        .succeeded();

    String jars = Files.readString(app.resolve("target/classpath.txt"));
    assertThat(List.of(jars.split(File.pathSeparator, -1)))
        .map(jar -> Path.of(jar).getFileName().toString())
        .anyMatch(jar -> jar.startsWith("jena-arq"))
        .noneMatch(
            jar -> jar.matches("(connect-|kafka_|kafka-server|log4j|logback|reload4j|jetty).*"))
        .noneMatch(jar -> jar.startsWith("slf4j-") && !jar.startsWith("slf4j-api"));
    assertInverts(app.resolve("target/classes") + File.pathSeparator + jars);
  }

  @ParameterizedTest
  @CsvSource({"proto, codec/RdfBatch", "serde, serde/JellySerializer"})
  void comesWithSourcesAndJavadoc(String module, String type) throws IOException {
    Archives.assumeFullBuild();
    String stem = "%s/target/jelly-kafka-%s-%s".formatted(module, module, Project.version());
    try (ZipFile sources = new ZipFile(Project.root().resolve(stem + "-sources.jar").toFile());
        ZipFile javadoc = new ZipFile(Project.root().resolve(stem + "-javadoc.jar").toFile())) {
      assertThat(sources.getEntry("io/github/jellykafka/" + type + ".java")).isNotNull();
      assertThat(javadoc.getEntry("io/github/jellykafka/" + type + ".html")).isNotNull();
    }
  }

  /** Puts a module where {@code mvn install} would, but in a repository of this test's own. */
  private void install(String name, Path module) throws IOException {
    String artifact = "jelly-kafka-" + name;
    String stem = artifact + "-" + Project.version();
    Path folder = repository.resolve("io/github/jellykafka/" + artifact + "/" + Project.version());
    Files.copy(module.resolve("pom.xml"), Files.createDirectories(folder).resolve(stem + ".pom"));
    if (!name.equals("parent")) {
      Files.copy(module.resolve("target/" + stem + ".jar"), folder.resolve(stem + ".jar"));
    }
  }

  private void assertInverts(String classPath) {
    Topics topics = Topics.shared();
    String in = topics.create("library-in", 1);
    String out = topics.create("library-out", 1);
    topics.sendValues(
        in, List.of(new JellySerializer().serialize(in, batchOf("<a:s> <a:p> <a:o> ."))));
    List<String> command = List.of("example.Invert", topics.broker().bootstrapServers(), in, out);
    try (ChildJvm application =
        new ChildJvm("application", app, classPath, ChildJvm.LIGHT, command)) {
      application.start();
      application.awaitReady(() -> !topics.read(out).isEmpty());
    }
    assertThat(topics.read(out, new JellyDeserializer()).get(0).value())
        .isEqualTo(batchOf("<a:o> <a:p> <a:s> ."));
  }

  private static RdfBatch batchOf(String ntriples) {
    return RdfBatch.of(Rdf.parse(ntriples, Lang.NTRIPLES));
  }
}
