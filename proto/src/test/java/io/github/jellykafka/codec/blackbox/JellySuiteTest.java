package io.github.jellykafka.codec.blackbox;

import static io.github.jellykafka.codec.blackbox.Terms.assertSameStatements;
import static io.github.jellykafka.codec.blackbox.Terms.blank;
import static io.github.jellykafka.codec.blackbox.Terms.renamed;
import static io.github.jellykafka.codec.blackbox.Terms.triple;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.JellyReader;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordDecoder;
import io.github.jellykafka.codec.internal.terms.BlankNodes;
import io.github.jellykafka.codec.internal.wire.OptionsMessage;
import io.github.jellykafka.proto.RdfStreamOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.apache.jena.riot.tokens.Token;
import org.apache.jena.riot.tokens.TokenType;
import org.apache.jena.riot.tokens.Tokenizer;
import org.apache.jena.riot.tokens.TokenizerText;
import org.apache.jena.sparql.core.Quad;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The Jelly project's conformance suite for version 1.1. */
class JellySuiteTest {
  @TestFactory
  Stream<DynamicTest> fromJelly() {
    return cases("from_jelly", 110).map(test -> dynamicTest(test.name(), () -> checkReading(test)));
  }

  @TestFactory
  Stream<DynamicTest> toJelly() {
    return cases("to_jelly", 77).map(test -> dynamicTest(test.name(), () -> checkWriting(test)));
  }

  private static Stream<Manifest.Case> cases(String suite, int count) {
    List<Manifest.Case> cases =
        Manifest.read(
            Reference.path("conformance/jelly-1.1/" + suite + "/manifest.ttl"),
            "https://w3id.org/jelly/dev/tests/rdf/" + suite + "/");
    assertThat(cases).hasSize(count);
    return cases.stream();
  }

  private static void checkReading(Manifest.Case test) throws IOException {
    byte[] file = Files.readAllBytes(test.actions().get(0));
    if (test.types().contains("TestNegative")) {
      Frames.assertRefused(() -> Frames.read(file), "");
      Frames.assertRefused(() -> new RecordDecoder().decode(file), "");
      return;
    }
    JellyReader reader = new JellyReader(new ByteArrayInputStream(file), "");
    while (reader.options() == null) {
      assertThat(reader.next()).isNotNull();
    }
    assertSameFrames(parse(test.results(), reader.options().logicalType()), Frames.read(file));
    assertSameStatements(
        renamed(Frames.readAll(file).quads()), renamed(new RecordDecoder().decode(file).quads()));
  }

  private static void checkWriting(Manifest.Case test) throws IOException {
    RdfStreamOptions stated = optionsOf(Files.readAllBytes(test.actions().get(0)));
    List<RdfBatch> input =
        parse(test.actions().subList(1, test.actions().size()), stated.getLogicalTypeValue());
    if (test.types().contains("TestNegative")) {
      assertThatThrownBy(() -> Frames.write(OptionsMessage.parse(stated.toByteArray()), input))
          .isInstanceOf(JellyException.class);
      return;
    }
    byte[] file = Frames.write(OptionsMessage.parse(stated.toByteArray()), input);

    byte[] theirs = Files.readAllBytes(test.results().get(0));
    assertEquals(optionsOf(theirs), optionsOf(file));
    assertSameFrames(input, Frames.read(file));
    assertSameFrames(Frames.read(theirs), Frames.read(file));
    assertSameStatements(
        renamed(ModelStream.read(Frames.parse(theirs)).quads()),
        renamed(ModelStream.read(Frames.parse(file)).quads()));
  }

  private static RdfStreamOptions optionsOf(byte[] file) throws IOException {
    return Frames.parse(file).stream()
        .flatMap(frame -> frame.getRowsList().stream())
        .findFirst()
        .orElseThrow()
        .getOptions();
  }

  /** One renaming must hold for the whole stream. */
  private static void assertSameFrames(List<RdfBatch> expected, List<RdfBatch> actual) {
    assertEquals(
        expected.stream().map(RdfBatch::size).toList(),
        actual.stream().map(RdfBatch::size).toList());
    assertSameStatements(
        renamed(Terms.joined(expected).quads()), renamed(Terms.joined(actual).quads()));
  }

  /** The suite's N-Quads are generalized and use RDF-star, which Jena's parser refuses. */
  private static List<RdfBatch> parse(List<Path> files, int logicalType) throws IOException {
    List<RdfBatch> batches = new ArrayList<>();
    for (Path file : files) {
      Tokenizer tokens = TokenizerText.fromString(Files.readString(file));
      List<Quad> quads = new ArrayList<>();
      while (tokens.hasNext()) {
        List<Node> terms = termsUpTo(TokenType.DOT, tokens);
        Node graph = terms.size() == 4 ? terms.get(3) : Quad.defaultGraphIRI;
        quads.add(Quad.create(graph, terms.get(0), terms.get(1), terms.get(2)));
      }
      // Each frame of a stream of graphs or datasets has blank nodes of its own.
      String scope = logicalType > 2 ? batches.size() + "/" : "";
      UnaryOperator<Node> scoped =
          node -> node.isBlank() ? blank(scope + node.getBlankNodeLabel()) : node;
      batches.add(RdfBatch.of(quads.stream().map(q -> BlankNodes.mapTerms(q, scoped)).toList()));
    }
    return batches;
  }

  private static List<Node> termsUpTo(TokenType end, Tokenizer tokens) {
    List<Node> terms = new ArrayList<>();
    for (Token token = tokens.next(); !token.hasType(end); token = tokens.next()) {
      if (token.hasType(TokenType.LT2)) {
        List<Node> inner = termsUpTo(TokenType.GT2, tokens);
        terms.add(triple(inner.get(0), inner.get(1), inner.get(2)));
      } else {
        terms.add(Objects.requireNonNull(token.asNode()));
      }
    }
    return terms;
  }
}
