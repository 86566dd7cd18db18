package io.github.jellykafka.codec.blackbox;

import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.github.jellykafka.codec.RdfBatch;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import org.apache.jena.atlas.io.IO;
import org.apache.jena.graph.Triple;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.riot.RDFParserBuilder;
import org.apache.jena.riot.system.ErrorHandlerFactory;
import org.apache.jena.riot.system.StreamRDFBase;
import org.apache.jena.sparql.core.Quad;

/** The datasets and suites under {@code reference.dir}. A test that asks without it is skipped. */
final class Reference {
  static final List<String> DATASETS =
      List.of(
          "aragon-budget-cube.nt.gz",
          "assist-iot-weather.nt.gz",
          "cell-ontology.nt.gz",
          "ireland-geo-wkt.nt.gz",
          "nanopubs.nq.gz",
          "smart-home-sosa.nt.gz",
          "stw-thesaurus.nt.gz",
          "wd50k-triple-terms.nt.gz");

  private Reference() {}

  static Path path(String relative) {
    return Path.of(property("reference.dir"), relative);
  }

  static String property(String name) {
    String value = System.getProperty(name, "");
    assumeFalse(value.isBlank(), "Needs -D" + name);
    return value;
  }

  static List<Quad> dataset(String name) throws IOException {
    try (InputStream in = open(name)) {
      return parse(RDFParser.source(in).lang(Lang.NQUADS).checking(false)).quads();
    }
  }

  /** The first lines of a dataset. */
  static List<Quad> start(String name, int lines) throws IOException {
    try (var reader = IO.asBufferedUTF8(open(name))) {
      String text = reader.lines().limit(lines).collect(Collectors.joining("\n"));
      return parse(RDFParser.fromString(text, Lang.NQUADS)).quads();
    }
  }

  /** What Jena's parser delivers, in its order. */
  static RdfBatch parse(RDFParserBuilder parser) {
    List<Quad> quads = new ArrayList<>();
    Map<String, String> prefixes = new LinkedHashMap<>();
    parser
        .errorHandler(ErrorHandlerFactory.errorHandlerExceptionOnError())
        .parse(
            new StreamRDFBase() {
              @Override
              public void triple(Triple triple) {
                quads.add(Quad.create(Quad.defaultGraphIRI, triple));
              }

              @Override
              public void quad(Quad quad) {
                quads.add(quad);
              }

              @Override
              public void prefix(String name, String iri) {
                prefixes.put(name, iri);
              }
            });
    return RdfBatch.of(quads, prefixes);
  }

  private static InputStream open(String name) throws IOException {
    return new GZIPInputStream(Files.newInputStream(path("data/" + name)));
  }
}
