package io.github.jellykafka.codec.blackbox;

import static io.github.jellykafka.codec.blackbox.Terms.assertSameStatements;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordDecoder;
import io.github.jellykafka.codec.internal.records.RecordEncoder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.riot.RDFParserBuilder;
import org.apache.jena.riot.RiotException;
import org.apache.jena.sparql.core.Quad;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Every positive case of the W3C's RDF 1.1 and 1.2 syntax suites survives both layouts. */
class W3cSuitesTest {
  private static final String BASE = "https://w3c.github.io/rdf-tests/rdf/";

  /** Positive cases that Jena 5.6's own parser refuses (a bare boolean inside << >>). */
  private static final Set<String> JENA_FAILS =
      Set.of(
          "rdf12/rdf-turtle/syntax/turtle12-syntax-basic-06.ttl",
          "rdf12/rdf-turtle/syntax/turtle12-syntax-basic-08.ttl");

  @TestFactory
  List<DynamicTest> positiveCases() throws IOException {
    Path root = Reference.path("conformance/w3c/rdf");
    List<DynamicTest> tests = new ArrayList<>();
    try (Stream<Path> files = Files.walk(root)) {
      for (Path manifest : files.filter(file -> file.endsWith("manifest.ttl")).sorted().toList()) {
        String base = BASE + root.relativize(manifest.getParent()) + "/";
        for (Manifest.Case test : Manifest.read(manifest, base)) {
          if (test.types().stream().noneMatch(type -> type.contains("Negative"))) {
            Path file = test.actions().get(0);
            String name = root.relativize(file).toString();
            tests.add(dynamicTest(name, () -> check(name, file)));
          }
        }
      }
    }
    assertThat(tests).hasSize(895);
    assertThat(tests).extracting(DynamicTest::getDisplayName).containsAll(JENA_FAILS);
    return tests;
  }

  private static void check(String name, Path file) throws IOException {
    RDFParserBuilder parser = RDFParser.source(file).base(BASE + name);
    if (JENA_FAILS.contains(name)) {
      assertThatThrownBy(() -> Reference.parse(parser)).isInstanceOf(RiotException.class);
      return;
    }
    RdfBatch batch = Reference.parse(parser);
    checkLayout(JellyOptions.columns(), batch);
    if (hasDirection(batch)) {
      assertThatThrownBy(() -> new RecordEncoder(JellyOptions.rows()).encode(batch))
          .isInstanceOf(JellyException.class)
          .hasMessageContaining("base direction");
    } else {
      checkLayout(JellyOptions.rows(), batch);
    }
  }

  private static void checkLayout(JellyOptions options, RdfBatch batch) throws IOException {
    byte[] file = Frames.write(options, List.of(batch));
    assertSameStatements(batch, Frames.readAll(file));
    assertSameStatements(batch, ModelStream.read(Frames.parse(file)));
    assertSameStatements(
        batch, new RecordDecoder().decode(new RecordEncoder(options).encode(batch)));
  }

  private static boolean hasDirection(RdfBatch batch) {
    for (Quad quad : batch.quads()) {
      Node object = quad.getObject();
      while (object.isTripleTerm()) {
        object = object.getTriple().getObject();
      }
      if (object.isLiteral() && object.getLiteralBaseDirection() != null) {
        return true;
      }
    }
    return false;
  }
}
