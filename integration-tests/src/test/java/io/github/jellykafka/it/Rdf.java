package io.github.jellykafka.it;

import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.fail;

import io.github.jellykafka.codec.RdfBatch;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.jena.atlas.io.IO;
import org.apache.jena.graph.Triple;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFLanguages;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.riot.RDFParserBuilder;
import org.apache.jena.riot.system.StreamRDFBase;
import org.apache.jena.sparql.core.Quad;

/** Reads RDF with Jena alone, as a judge that shares no code with the product, and compares it. */
public final class Rdf {
  private static final int EXAMPLES = 5;

  private Rdf() {}

  /** A text file's statements in order. The extension gives the syntax, and may end in .gz. */
  public static List<Quad> read(Path file) {
    String name = file.toAbsolutePath().toString();
    try (InputStream in = IO.openFileEx(name)) {
      return collect(RDFParser.source(in).lang(RDFLanguages.pathnameToLang(name)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static List<Quad> parse(String text, Lang syntax) {
    return collect(RDFParser.fromString(text, syntax));
  }

  /** Asserts that two sets of statements are equal up to a renaming of blank nodes. */
  public static void assertIsomorphic(Collection<Quad> expected, Collection<Quad> actual) {
    Map<Boolean, Set<Quad>> want = byBlankness(expected);
    Map<Boolean, Set<Quad>> got = byBlankness(actual);
    if (!want.get(false).equals(got.get(false))) {
      fail(
          "Missing: %s%nUnexpected: %s",
          surplus(want.get(false), got.get(false)), surplus(got.get(false), want.get(false)));
    }
    List<Quad> unmatched = Isomorphism.unmatched(want.get(true), got.get(true));
    if (!unmatched.isEmpty()) {
      fail(
          "Statements with blank nodes differ (%d expected, %d found). Without a counterpart: %s",
          want.get(true).size(), got.get(true).size(), examples(unmatched));
    }
  }

  private static Map<Boolean, Set<Quad>> byBlankness(Collection<Quad> quads) {
    return RdfBatch.of(List.copyOf(quads)).quads().stream()
        .collect(partitioningBy(quad -> !Isomorphism.blanksOf(quad).isEmpty(), toSet()));
  }

  private static String surplus(Set<Quad> all, Set<Quad> others) {
    return examples(all.stream().filter(quad -> !others.contains(quad)).toList());
  }

  private static String examples(List<Quad> quads) {
    return quads.size() + " " + quads.subList(0, Math.min(EXAMPLES, quads.size()));
  }

  private static List<Quad> collect(RDFParserBuilder parser) {
    List<Quad> quads = new ArrayList<>();
    parser
        .checking(false)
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
            });
    return RdfBatch.of(quads).quads();
  }
}
