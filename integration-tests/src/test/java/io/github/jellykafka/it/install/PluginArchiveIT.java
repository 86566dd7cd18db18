package io.github.jellykafka.it.install;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.jellykafka.cli.embedded.ChildJvm;
import io.github.jellykafka.cli.embedded.Installation;
import io.github.jellykafka.cli.embedded.Store;
import io.github.jellykafka.cli.embedded.Worker;
import io.github.jellykafka.connect.WorkerRules;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.it.Deployed;
import io.github.jellykafka.it.Project;
import io.github.jellykafka.it.Rdf;
import io.github.jellykafka.it.Topics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.jena.riot.Lang;
import org.apache.jena.sparql.core.Quad;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The Confluent Hub archive, unpacked outside the checkout, in stock workers. */
class PluginArchiveIT {
  private static final String CONNECT = "io.github.jellykafka.connect.";
  private static final String TRIG =
      """
      PREFIX : <https://example.org/>
      :s :p [ :q "żółw"@pl--ltr, 01 ] .
      :g { :s :says <<( :s :p :o )>> }
      """;
  private static final String JSON_LD = "{\"@id\": \"a:json\", \"a:p\": \"é\"}";
  private static final String XML =
      """
      <r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:e="https://example.org/">
        <e:Thing r:about="https://example.org/xml"/>
      </r:RDF>
      """;

  @TempDir static Path plugins;
  private static Path plugin;

  @BeforeAll
  static void unpack() throws IOException {
    plugin = Archives.unzip(Archives.plugin(), plugins).resolve(Project.pluginName());
  }

  @Test
  void hasTheLayoutOfConfluentHub() throws IOException {
    JsonObject manifest =
        JsonParser.parseString(Files.readString(plugin.resolve("manifest.json"))).getAsJsonObject();

    assertThat(plugins.toFile().list())
        .containsExactly(
            String.join(
                "-",
                manifest.getAsJsonObject("owner").get("username").getAsString(),
                manifest.get("name").getAsString(),
                manifest.get("version").getAsString()));
    assertThat(plugin.toFile().list())
        .containsExactlyInAnyOrder("manifest.json", "lib", "etc", "doc", "assets");
    assertThat(plugin.resolve(manifest.get("logo").getAsString())).isNotEmptyFile();
    assertThat(plugin.resolve("etc/connect-distributed.properties")).isNotEmptyFile();
    assertThat(plugin.resolve("doc/docs/install.md")).isNotEmptyFile();
    assertThat(plugin.resolve("doc/LICENSE")).isNotEmptyFile();
  }

  @Test
  void bundlesNothingThatAWorkerProvidesOrThatOnlyTestsUse() {
    assertThat(plugin.resolve("lib").toFile().list())
        .contains("jelly-kafka-connector-" + Project.version() + ".jar")
        .noneMatch(
            jar -> jar.matches("(kafka|connect-|slf4j|log4j|logback|junit|jena-fuseki|rocksdb).*"));
  }

  @Test
  void creditsEveryLibrary() throws IOException {
    Archives.assumeFullBuild();
    String notices = Files.readString(plugin.resolve("doc/THIRD-PARTY.txt"));

    assertThat(notices).doesNotContain("Unknown license");
    assertThat(plugin.resolve("lib").toFile().list())
        .filteredOn(jar -> !jar.startsWith("jelly-kafka"))
        .allSatisfy(jar -> assertThat(notices).contains(":" + jar.split("-\\d", 2)[0] + ":"));
  }

  /** With hybrid_fail, a worker refuses to start if a plugin is missing from the manifests. */
  @ParameterizedTest(name = "Kafka {0} with {2}")
  @CsvSource({"4.4.0, cli/kafka, service_load", "3.9.2, integration-tests/kafka-3.9, hybrid_fail"})
  void movesFilesToAStoreAndOnToFiles(
      String version, String module, String discovery, @TempDir Path in, @TempDir Path out)
      throws IOException {
    List<Quad> expected = new ArrayList<>();
    expected.addAll(Rdf.read(Files.writeString(in.resolve("a.trig"), TRIG)));
    expected.addAll(Rdf.read(Files.writeString(in.resolve("b.jsonld"), JSON_LD)));
    expected.addAll(Rdf.read(Files.writeString(in.resolve("c.rdf"), XML)));
    String loaded = Topics.shared().create("loaded", 1);
    String exported = Topics.shared().create("exported", 1);
    Installation stock =
        new Installation(Project.root().resolve(module + "/target/libs"), plugins, ChildJvm.LIGHT);

    try (Store store = new Store().start();
        Worker worker =
            Cluster.newWorker(stock, Cluster.broker(), Map.of("plugin.discovery", discovery))) {
      assertThat(worker.client().request("GET", "/", null).toString()).contains(version);
      Deployed files =
          deploy(
              worker,
              "file.RdfFileSourceConnector",
              "topic",
              loaded,
              "files",
              in.toString(),
              "files.settle.ms",
              "0");
      files.awaitRunning();
      deploy(
              worker,
              "sparql.SparqlSinkConnector",
              "topics",
              loaded,
              WorkerRules.ISOLATION,
              "read_committed",
              "sparql.graph.store.url",
              store.graphStoreUrl())
          .await(() -> store.quads().size() == expected.size());

      deploy(
              worker,
              "sparql.SparqlSourceConnector",
              "topic",
              exported,
              "sparql.query.url",
              store.queryUrl())
          .awaitRunning();
      deploy(
              worker,
              "file.RdfFileSinkConnector",
              "topics",
              exported,
              WorkerRules.ISOLATION,
              "read_committed",
              "directory",
              out.toString(),
              "format",
              "nquads",
              "roll.idle.ms",
              "200")
          .await(() -> statementsIn(out).size() >= expected.size());
    }

    Rdf.assertIsomorphic(expected, statementsIn(out));
  }

  private static Deployed deploy(Worker worker, String connector, String... keysAndValues) {
    Map<String, String> settings = new HashMap<>(Map.of("connector.class", CONNECT + connector));
    for (int i = 0; i < keysAndValues.length; i += 2) {
      settings.put(keysAndValues[i], keysAndValues[i + 1]);
    }
    return Deployed.connector(worker, settings);
  }

  /** As one document, since a label means one node in all the files of a sink. */
  private static List<Quad> statementsIn(Path folder) throws IOException {
    StringBuilder text = new StringBuilder();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        text.append(Files.readString(file));
      }
    }
    return Rdf.parse(text.toString(), Lang.NQUADS);
  }
}
