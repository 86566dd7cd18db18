package io.github.jellykafka.it.cli;

import static io.github.jellykafka.it.cli.JellyKafka.on;
import static io.github.jellykafka.it.cli.JellyKafka.quads;
import static io.github.jellykafka.it.cli.JellyKafka.readings;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.cli.embedded.Broker;
import io.github.jellykafka.cli.embedded.Loopback;
import io.github.jellykafka.cli.embedded.Store;
import io.github.jellykafka.codec.internal.records.RecordInfo;
import io.github.jellykafka.codec.internal.records.RecordKind;
import io.github.jellykafka.codec.internal.terms.BlankNodes;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.it.Program;
import io.github.jellykafka.it.Project;
import io.github.jellykafka.it.Rdf;
import io.github.jellykafka.it.Topics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.http.HttpOp;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sparql.exec.http.QueryExecHTTP;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code bin/jelly-kafka run}, started as a user starts it. */
class RunIT {
  @TempDir Path folder;
  @TempDir Path temporary;

  @AfterEach
  void noProcessIsLeft() {
    // The command line of each server names its folder.
    Cluster.await()
        .until(
            () ->
                ProcessHandle.allProcesses()
                    .noneMatch(
                        p -> p.info().commandLine().orElse("").contains(temporary.toString())));
  }

  @Test
  void realDataReachesAFileUnchanged() throws IOException {
    List<Path> sources = datasets();

    Program.Result result = run(sources, "--to", "out.nq.gz").succeeded();

    Rdf.assertIsomorphic(readAll(sources), Rdf.read(folder.resolve("out.nq.gz")));
    assertThat(result.out()).contains("Moved 287,725 statements", "statements/s", "as N-Quads");
    assertThat(folder.toFile().list()).containsExactly("out.nq.gz");
  }

  @Test
  void realDataFillsAStore() {
    List<Path> sources = datasets();
    String topic = Cluster.unique("run");
    try (Store store = new Store().start()) {
      run(sources, on(topic), "--to-graph-store", store.graphStoreUrl()).succeeded();

      Rdf.assertIsomorphic(readAll(sources), unskolemized(store));
    }
    assertThat(Topics.shared().read(topic))
        .as("records that use shared tables")
        .anyMatch(record -> RecordInfo.of(record.value()).kind() == RecordKind.DEPENDENT);
  }

  @Test
  void takesOnlyItsOwnRecordsFromATopicAndConvertsAtTheEnd() throws IOException {
    String topic = Topics.shared().create("used", 2, Map.of("max.message.bytes", "3000000"));
    Topics.shared().sendValues(topic, List.of(new byte[] {1, 2, 3}));
    String text = readings(50) + "<a:s> <a:p> \"" + "x".repeat(2_000_000) + "\" .\n";
    Files.writeString(folder.resolve("my data, [1].NQ"), "\uFEFF" + text.replace("\n", "\r\n"));

    Program.Result result =
        run("my data, [1].NQ", on(topic), "--to=out.jsonld", "--set=record.max.statements=10");

    assertThat(result.succeeded().out()).contains("151 statements in 16 records");
    assertThat(result.err()).doesNotContain("could not clean up");
    Rdf.assertIsomorphic(quads(text), Rdf.read(folder.resolve("out.jsonld")));
  }

  @Test
  void copiesAGraphBetweenStoresThroughASecuredClusterAndTidiesIt() throws Exception {
    List<Quad> wanted = quads("<a:s> <a:p> _:b <a:g> .\n_:b <a:p> \"1\" <a:g> .\n");
    try (Broker broker =
            Cluster.newSaslBroker(
                List.of("ada"), Map.of("super.users", "User:ANONYMOUS;User:ada"));
        Admin admin = broker.admin();
        Store from = new Store().start();
        Store to = new Store().start()) {
      wanted.forEach(from.dataset()::add);
      quads("<a:s> <a:p> <a:elsewhere> .").forEach(from.dataset()::add);
      Path settings = JellyKafka.settingsFile(folder, Cluster.saslClient(broker, "ada"));

      Program.Result result =
          run(
              List.of("--from-query", from.queryUrl(), "--graph", "a:g"),
              List.of("--to-update", to.updateUrl(), "--command-config", settings));

      assertThat(result.succeeded().toString()).doesNotContain("ada-secret");
      Rdf.assertIsomorphic(wanted, unskolemized(to));
      Cluster.await().until(() -> admin.listTopics().names().get().isEmpty());
      assertThat(admin.listGroups().all().get()).isEmpty();
    }
  }

  @Test
  void runsAQueryFile() throws IOException {
    Files.writeString(
        folder.resolve("q.rq"), "\uFEFFCONSTRUCT { ?o <a:é> ?s }\r\nWHERE { ?s ?p ?o }");
    try (Store from = new Store().start()) {
      quads("<a:s> <a:p> <a:o> .").forEach(from.dataset()::add);

      run(
              on(Cluster.unique("run")),
              "--from-query",
              from.queryUrl(),
              "--query-file=q.rq",
              "--to=o.ttl")
          .succeeded();
    }
    assertThat(Rdf.read(folder.resolve("o.ttl"))).isEqualTo(quads("<a:o> <a:é> <a:s> ."));
  }

  @Test
  void endsThoughAFilterDropsTheLastRecord() throws IOException {
    Files.writeString(folder.resolve("in.nt"), "<keep:s> <a:p> <a:o> .\n<drop:s> <a:p> <a:o> .\n");
    Files.writeString(
        folder.resolve("filter"),
        """
        --set record.max.statements=1
        --set transforms=only
        --set transforms.only.type=io.github.jellykafka.connect.transforms.MatchVocabulary
        --set transforms.only.prefixes=keep:
        """);

    Program.Result result = run("in.nt", on(Cluster.unique("run")), "@filter");

    assertThat(result.succeeded().out()).contains("Moved 2 statements", "holds 1 distinct");
  }

  @Test
  void aSyntaxErrorFailsTheRunAndLeavesTheOldFile() throws IOException {
    Files.writeString(folder.resolve("bad.nq"), readings(1000) + "<a:s> <a:p> oops .\n");
    Path target = Files.writeString(folder.resolve("out.nq"), "old");

    run("bad.nq", on(Cluster.unique("run")), "--to", target).failed(1, "bad.nq", "line 3001");

    assertThat(target).hasContent("old");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("bad.nq", "out.nq");
  }

  @Test
  void aStoreThatRefusesFailsTheRun() {
    try (Store store = new Store().start()) {
      run(on(Cluster.unique("run")), "--to-update", store.updateUrl().replace("/ds/", "/typo/"))
          .failed(1, "The sink failed", "/typo/");
    }
  }

  @Test
  void refusesMistakesBeforeStartingAnything() {
    run("missing.ttl").failed(1, "missing.ttl: no such file");
    run("--to", "nowhere/out.nq").failed(1, "nowhere", "no such file");
    run("--to", "a.nq", "--to-update", "x").failed(2, "only one of");
  }

  @Test
  void keepsTheStoreAndTheGatewayUpUntilASignalEndsEverything() {
    int port = Loopback.freePort();
    try (Program program = start("--topic=sample", "--serve", port)) {
      Matcher url = Pattern.compile("Fuseki at (\\S+)").matcher(program.awaitOutput("Ctrl-C"));
      assertThat(url.find()).isTrue();
      assertThat(QueryExecHTTP.service(url.group(1)).query("ASK { GRAPH ?g { ?s ?p ?o } }").ask())
          .isTrue();
      String stream = "http://127.0.0.1:" + port + "/streams/sample?from=earliest&wait=30";
      assertThat(quads(HttpOp.httpGetString(stream, "application/n-quads"))).hasSize(101);
      List<ProcessHandle> servers = program.process().children().toList();

      // The JVM treats SIGINT alike, but a build in the background would ignore that one.
      program.process().destroy();

      assertThat(program.await().exitCode()).isEqualTo(143);
      assertThat(servers).hasSize(2).noneMatch(ProcessHandle::isAlive);
      assertThat(temporary).isEmptyDirectory();
    }
  }

  @Test
  void serversEndEvenIfTheCommandIsKilled() {
    try (Program program = start("--keep")) {
      Cluster.await().until(() -> program.process().children().filter(RunIT::isJava).count() == 2);

      program.process().destroyForcibly();

      noProcessIsLeft();
    }
  }

  private Program.Result run(Object... arguments) {
    try (Program program = start(arguments)) {
      Program.Result result = program.await();
      assertThat(temporary).as("after %s", result).isEmptyDirectory();
      return result;
    }
  }

  private Program start(Object... arguments) {
    Map<String, String> environment = Map.of("TMPDIR", temporary.toString());
    return Program.start(folder, environment, JellyKafka.SCRIPT, "run", Program.words(arguments));
  }

  private static boolean isJava(ProcessHandle process) {
    return process.info().command().orElse("").endsWith("java");
  }

  private static List<Path> datasets() {
    return List.of(
        Project.reference("data/cell-ontology.nt.gz"), Project.reference("data/nanopubs.nq.gz"));
  }

  private static List<Quad> readAll(List<Path> files) {
    List<Quad> quads = new ArrayList<>();
    files.forEach(file -> quads.addAll(Rdf.read(file)));
    return quads;
  }

  private static List<Quad> unskolemized(Store store) {
    return store.quads().stream().map(q -> BlankNodes.mapTerms(q, RunIT::unskolemized)).toList();
  }

  private static Node unskolemized(Node node) {
    return node.isURI() && node.getURI().startsWith("urn:jelly-kafka:genid:")
        ? NodeFactory.createBlankNode(node.getURI())
        : node;
  }
}
