package io.github.jellykafka.cli.embedded;

import java.util.ArrayList;
import java.util.List;
import org.apache.jena.fuseki.main.FusekiServer;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.DatasetGraphFactory;
import org.apache.jena.sparql.core.Quad;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.ServerConnector;
import org.jspecify.annotations.Nullable;

/** A Fuseki server in this JVM, on loopback, with one dataset in memory. */
public final class Store implements AutoCloseable {
  private static final String NAME = "/ds";

  private final int port = Loopback.freePort();
  private final DatasetGraph dataset = DatasetGraphFactory.createTxnMem();
  private @Nullable FusekiServer server;

  /** Starts the server, or starts it again with the same data and port. */
  public synchronized Store start() {
    if (server == null) {
      // Without CORS, a web page that the user has open cannot read the data.
      FusekiServer built =
          FusekiServer.create().port(port).enableCors(false, null).add(NAME, dataset).build();
      for (Connector connector : built.getJettyServer().getConnectors()) {
        ((ServerConnector) connector).setHost(Loopback.HOST);
      }
      server = built.start();
    }
    return this;
  }

  public String queryUrl() {
    return url() + "/query";
  }

  public String updateUrl() {
    return url() + "/update";
  }

  public String graphStoreUrl() {
    return url() + "/data";
  }

  /** The data itself. Use it within a transaction. */
  public DatasetGraph dataset() {
    return dataset;
  }

  /** A copy of every statement. */
  public List<Quad> quads() {
    List<Quad> quads = new ArrayList<>();
    dataset.executeRead(() -> dataset.find().forEachRemaining(quads::add));
    return quads;
  }

  /** Stops the server and keeps the data. */
  @Override
  public synchronized void close() {
    if (server != null) {
      server.stop();
      server = null;
    }
  }

  private String url() {
    return "http://" + Loopback.HOST + ":" + port + NAME;
  }
}
