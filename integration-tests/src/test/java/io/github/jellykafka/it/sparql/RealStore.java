package io.github.jellykafka.it.sparql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.jellykafka.cli.embedded.Loopback;
import io.github.jellykafka.cli.embedded.Store;
import io.github.jellykafka.it.Cluster;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.apache.jena.fuseki.main.FusekiServer;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.tdb2.DatabaseMgr;
import org.apache.jena.tdb2.TDB2;

/**
 * A store on loopback with the settings that reach it. It starts empty.
 *
 * @param graphStoreUrl null if the store has no Graph Store Protocol
 */
record RealStore(
    String queryUrl,
    String updateUrl,
    String graphStoreUrl,
    Map<String, String> login,
    AutoCloseable server)
    implements AutoCloseable {
  private static final String VIRTUOSO_INI =
      """
      [Database]
      DatabaseFile = main.db
      TempStorage = TempDatabase
      [TempDatabase]
      DatabaseFile = temp.db
      TransactionFile = temp.trx
      [Parameters]
      ServerPort = %1$s:%2$d
      DisableUnixSocket = 1
      NumberOfBuffers = 20000
      [HTTPServer]
      ServerPort = %1$s:%3$d
      ServerThreads = 8
      [SPARQL]
      ResultSetMaxRows = %4$d
      """;

  static RealStore fuseki() {
    return of(new Store().start());
  }

  static RealStore of(Store fuseki) {
    return new RealStore(
        fuseki.queryUrl(), fuseki.updateUrl(), fuseki.graphStoreUrl(), Map.of(), fuseki);
  }

  static RealStore unionFuseki() {
    DatasetGraph data = DatabaseMgr.createDatasetGraph();
    data.getContext().set(TDB2.symUnionDefaultGraph, true);
    FusekiServer server =
        FusekiServer.create().port(0).loopback(true).add("/ds", data).build().start();
    String url = "http://localhost:" + server.getHttpPort() + "/ds";
    return new RealStore(url + "/query", url + "/update", url + "/data", Map.of(), server::stop);
  }

  /** Skips the test unless {@code oxigraph} is on the PATH. */
  static RealStore oxigraph(String... options) throws IOException {
    String program = installed("oxigraph");
    String address = Loopback.HOST + ":" + Loopback.freePort();
    String url = "http://" + address;
    String[] command =
        Stream.concat(Stream.of(program, "serve", "--bind", address), Stream.of(options))
            .toArray(String[]::new);
    AutoCloseable server = run(Files.createTempDirectory("oxigraph"), "Listening", command);
    return new RealStore(url + "/query", url + "/update", url + "/store", Map.of(), server);
  }

  /**
   * With the account that every new database has. Skips the test unless {@code virtuoso-t} is on
   * the PATH.
   */
  static RealStore virtuoso(int maxRows) throws IOException {
    String program = installed("virtuoso-t");
    Path folder = Files.createTempDirectory("virtuoso");
    int port = Loopback.freePort();
    Files.writeString(
        folder.resolve("virtuoso.ini"),
        VIRTUOSO_INI.formatted(Loopback.HOST, Loopback.freePort(), port, maxRows));
    String url = "http://" + Loopback.HOST + ":" + port;
    return new RealStore(
        url + "/sparql",
        url + "/sparql-auth",
        url + "/sparql-graph-crud-auth",
        Map.of(
            "sparql.auth.type",
            "digest",
            "sparql.auth.username",
            "dba",
            "sparql.auth.password",
            "dba"),
        run(folder, " Server online at " + Loopback.HOST, program, "-f", "-c", "virtuoso.ini"));
  }

  /** The settings of a sink that writes here, by the Graph Store Protocol if asked and possible. */
  Map<String, String> sink(boolean graphStore) {
    Map<String, String> settings = new HashMap<>(login);
    if (graphStore && graphStoreUrl != null) {
      settings.put("sparql.graph.store.url", graphStoreUrl);
    } else {
      settings.put("sparql.update.url", updateUrl);
    }
    return settings;
  }

  private static String installed(String program) {
    boolean found =
        Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
            .anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
    assumeTrue(found, "Needs " + program + " on the PATH");
    return program;
  }

  /** Starts a server in a folder, and waits until its output says that it is ready. */
  static AutoCloseable run(Path folder, String ready, String... command) throws IOException {
    Path log = folder.resolve("output.log");
    Process process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    Cluster.await().until(() -> !process.isAlive() || Files.readString(log).contains(ready));
    assertThat(process.isAlive()).as(Files.readString(log)).isTrue();
    return () -> {
      process.destroyForcibly().waitFor();
      PathUtils.deleteDirectory(folder);
    };
  }

  @Override
  public void close() throws Exception {
    server.close();
  }
}
