package io.github.jellykafka.connect.sparql;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.codec.RdfBatch;
import java.util.ArrayList;
import java.util.List;
import org.apache.jena.fuseki.main.FusekiServer;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.riot.lang.LabelToNode;
import org.apache.jena.riot.system.StreamRDFBase;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.DatasetGraphFactory;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sparql.util.IsoMatcher;

/** A real Fuseki on loopback, with one URL for every protocol. */
final class Fuseki implements AutoCloseable {
  private static final String PREFIXES =
      "PREFIX : <urn:x:> PREFIX xsd: <http://www.w3.org/2001/XMLSchema#> ";

  final DatasetGraph data = DatasetGraphFactory.createTxnMem();
  private final FusekiServer server =
      FusekiServer.create().port(0).loopback(true).add("/ds", data).build().start();

  /** Statements in TriG, with their labels kept and {@code :} for {@code urn:x:}. */
  static List<Quad> trig(String text) {
    List<Quad> quads = new ArrayList<>();
    RDFParser.fromString(PREFIXES + text, Lang.TRIG)
        .labelToNode(LabelToNode.createUseLabelAsGiven())
        .parse(
            new StreamRDFBase() {
              @Override
              public void quad(Quad quad) {
                quads.add(quad);
              }
            });
    return RdfBatch.of(quads).quads();
  }

  static String query(String text) {
    return PREFIXES + text;
  }

  static void assertIsomorphic(List<Quad> actual, List<Quad> expected) {
    assertThat(
            IsoMatcher.isomorphic(
                RdfBatch.of(actual).toDataset(), RdfBatch.of(expected).toDataset()))
        .as("%s is isomorphic to %s", actual, expected)
        .isTrue();
  }

  String url() {
    return "http://localhost:" + server.getHttpPort() + "/ds";
  }

  void clear() {
    data.executeWrite(data::clear);
  }

  void add(String text) {
    data.executeWrite(() -> trig(text).forEach(data::add));
  }

  List<Quad> quads() {
    return data.calculateRead(() -> RdfBatch.of(data).quads());
  }

  void assertHolds(String text) {
    assertThat(quads()).containsExactlyInAnyOrderElementsOf(trig(text));
  }

  @Override
  public void close() {
    server.stop();
  }
}
