package io.github.jellykafka.rdf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.jena.rdf.model.Model;
import org.apache.jena.rdf.model.Property;
import org.apache.jena.rdf.model.Resource;
import org.apache.jena.rdf.model.ResourceFactory;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.riot.RiotException;
import org.apache.jena.riot.system.ErrorHandlerFactory;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.util.IsoMatcher;
import org.apache.jena.vocabulary.RDF;
import org.junit.jupiter.api.Test;

/** The W3C suites. For RDF/XML, which Jena parses for us, its default settings are the measure. */
class W3cSyntaxTest {
  private static final String MF = "http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#";
  private static final Property ACTION = ResourceFactory.createProperty(MF + "action");
  private static final Property RESULT = ResourceFactory.createProperty(MF + "result");

  /** The negative cases that only {@link RdfInput#strict} refuses. */
  private static final String TOLERATED =
      ".*(bad-uri-escape-0[1-4]|surrogate-pair-bad-0[12]|langdir-bad-4)\\.\\w+";

  private Path suites;

  @Test
  void passesTheSuites() throws IOException {
    String reference = System.getProperty("reference.dir", "");
    assumeFalse(reference.isBlank(), "Needs -Dreference.dir");
    suites = Path.of(reference, "conformance/w3c");
    List<String> failures = new ArrayList<>();
    List<String> tolerated = new ArrayList<>();
    int passed = 0;
    try (Stream<Path> files = Files.walk(suites)) {
      for (Path manifest : files.filter(file -> file.endsWith("manifest.ttl")).toList()) {
        Model model = RDFParser.source(manifest).toModel();
        for (Resource test : model.listSubjectsWithProperty(ACTION).toList()) {
          String name = file(test, ACTION).getFileName().toString();
          if (passes(test, file -> ours(file, true))) {
            passed++;
            if (!passes(test, file -> ours(file, false))) {
              tolerated.add(name);
            }
          } else if (!name.endsWith(".rdf") || passes(test, this::jena)) {
            failures.add(name);
          }
        }
      }
    }
    assertThat(failures).isEmpty();
    assertThat(passed).isGreaterThan(1000);
    assertThat(tolerated).allMatch(name -> name.matches(TOLERATED));
  }

  private interface Parser {
    DatasetGraph parse(Path file) throws IOException;
  }

  private boolean passes(Resource test, Parser parser) throws IOException {
    boolean negative = test.getPropertyResourceValue(RDF.type).getURI().contains("Negative");
    try {
      DatasetGraph parsed = parser.parse(file(test, ACTION));
      return !negative
          && (!test.hasProperty(RESULT) || IsoMatcher.isomorphic(parsed, jena(file(test, RESULT))));
    } catch (RdfException | RiotException e) {
      return negative;
    }
  }

  private DatasetGraph ours(Path file, boolean strict) throws IOException {
    RdfSyntax syntax = RdfSyntax.byFileName(file.toString()).orElseThrow();
    boolean lines = syntax == RdfSyntax.NTRIPLES || syntax == RdfSyntax.NQUADS;
    RdfInput input = RdfInput.of(syntax).withBase(lines ? null : base(file));
    return (strict ? input.strict() : input).read(Files.readAllBytes(file)).toDataset();
  }

  private DatasetGraph jena(Path file) {
    return RDFParser.source(file)
        .base(base(file))
        .errorHandler(ErrorHandlerFactory.errorHandlerExceptionOnError())
        .toDatasetGraph();
  }

  private String base(Path file) {
    return "https://w3c.github.io/rdf-tests/" + suites.relativize(file);
  }

  private static Path file(Resource test, Property property) {
    return Path.of(URI.create(test.getPropertyResourceValue(property).getURI()));
  }
}
