package io.github.jellykafka.it.sparql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.github.jellykafka.cli.embedded.Loopback;
import io.github.jellykafka.it.Cluster;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * RDF4J and Blazegraph, in one Tomcat that runs from its first use until the tests end. Each call
 * makes a new, empty store in it. The Maven profile tomcat-stores fetches all three.
 */
final class Tomcat {
  /** Port -1 leaves out the shutdown port. */
  private static final String SERVER_XML =
      """
      <Server port="-1">
        <Service name="Catalina">
          <Connector address="%s" port="%d"/>
          <Engine name="Catalina" defaultHost="localhost">
            <Host name="localhost" autoDeploy="false">
              <Context path="/rdf4j" docBase="%3$s/rdf4j-http-server.war"/>
              <Context path="/blazegraph" docBase="%3$s/bigdata-war.war"/>
            </Host>
          </Engine>
        </Service>
      </Server>
      """;

  private static final String REPOSITORY =
      """
      @prefix repository: <http://www.openrdf.org/config/repository#> .
      [] a repository:Repository ; repository:repositoryID "%s" ; repository:repositoryImpl [
        repository:repositoryType "openrdf:SailRepository" ;
        <http://www.openrdf.org/config/repository/sail#sailImpl> [
          <http://www.openrdf.org/config/sail#sailType> "openrdf:NativeStore" ] ] .
      """;

  private static final String NAMESPACE =
      """
      com.bigdata.rdf.sail.namespace=%s
      com.bigdata.rdf.store.AbstractTripleStore.quads=%b
      com.bigdata.rdf.store.AbstractTripleStore.axiomsClass=com.bigdata.rdf.axioms.NoAxioms
      com.bigdata.rdf.sail.truthMaintenance=false
      """;

  private static String url;

  private Tomcat() {}

  static RealStore rdf4j() throws IOException {
    String name = Cluster.unique("repository");
    String repository = url() + "/rdf4j/repositories/" + name;
    create("PUT", repository, "text/turtle", REPOSITORY.formatted(name));
    String statements = repository + "/statements";
    return new RealStore(repository, statements, statements, Map.of(), () -> {});
  }

  /**
   * @param quads whether the namespace has named graphs
   */
  static RealStore blazegraph(boolean quads) throws IOException {
    String name = Cluster.unique("namespace");
    String namespaces = url() + "/blazegraph/namespace";
    create("POST", namespaces, "text/plain", NAMESPACE.formatted(name, quads));
    String sparql = namespaces + "/" + name + "/sparql";
    return new RealStore(sparql, sparql, null, Map.of(), () -> {});
  }

  private static void create(String method, String address, String mediaType, String settings) {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(address))
            .method(method, HttpRequest.BodyPublishers.ofString(settings))
            .header("Content-Type", mediaType)
            .build();
    HttpResponse<String> reply =
        HttpClient.newHttpClient().sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
    assertThat(reply.statusCode()).as(reply.body()).isBetween(200, 299);
  }

  private static synchronized String url() throws IOException {
    String downloads = System.getProperty("tomcat.stores", "");
    assumeFalse(downloads.isBlank(), "Needs -Ptomcat-stores, which fetches RDF4J and Blazegraph");
    if (url == null) {
      url = start(Path.of(downloads));
    }
    return url;
  }

  private static String start(Path downloads) throws IOException {
    Path home = Path.of(System.getProperty("tomcat.home"));
    Path base = Files.createTempDirectory(downloads, "run");
    int port = Loopback.freePort();
    Files.createDirectory(base.resolve("webapps"));
    Files.writeString(
        Files.createDirectory(base.resolve("conf")).resolve("server.xml"),
        SERVER_XML.formatted(Loopback.HOST, port, downloads));
    Files.copy(home.resolve("conf/web.xml"), base.resolve("conf/web.xml"));
    RealStore.run(
        base,
        "Server startup",
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-Xmx1g",
        "-Duser.language=en",
        "--add-opens=java.base/java.lang=ALL-UNNAMED",
        "-Dcatalina.home=" + home,
        "-Dcatalina.base=" + base,
        "-Dorg.eclipse.rdf4j.appdata.basedir=" + base,
        "-cp",
        home.resolve("bin") + "/*",
        "org.apache.catalina.startup.Bootstrap");
    return "http://" + Loopback.HOST + ":" + port;
  }
}
