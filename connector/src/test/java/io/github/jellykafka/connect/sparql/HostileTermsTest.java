package io.github.jellykafka.connect.sparql;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.jena.datatypes.BaseDatatype;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever a term holds, it arrives as it is or is refused, and it changes nothing else. */
class HostileTermsTest {
  private static final List<String> PARTS =
      List.of(
          "\\",
          "\\\\",
          "u0022",
          "U00000022",
          "u003E",
          "u",
          "\"",
          "'",
          "\"\"\"",
          "\n",
          "\r",
          "\t",
          "\0",
          "\u007F",
          "\u0085",
          "\u2028",
          "\uFFFD",
          "é",
          "😀",
          " ",
          ">",
          "<",
          "}",
          "{",
          "#",
          ".",
          "%",
          "+",
          "@en",
          "^^",
          "a",
          " } } ; DROP ALL ; #");
  private static final Node S = NodeFactory.createURI("urn:x:s");
  private static final Pattern CODE_POINT =
      Pattern.compile("\\\\(?:u(\\p{XDigit}{4})|U(\\p{XDigit}{8}))");

  @AutoClose private static final Fuseki FUSEKI = new Fuseki();

  @ParameterizedTest
  @ValueSource(strings = {"sparql.update.url=", "sparql.graph.store.url="})
  void literalsAndLabelsArriveAndComeBackUnchanged(String protocol) {
    FUSEKI.clear();
    Random random = new Random(3);
    Set<Quad> sent = new HashSet<>();
    for (int i = 0; i < 1000; i++) {
      sent.add(
          quad(
              NodeFactory.createBlankNode(text(random)),
              NodeFactory.createLiteralString(text(random))));
    }
    try (Sink sink = new Sink(protocol + FUSEKI.url())) {
      sink.add(sent.toArray(Quad[]::new)).flush();
      assertThat(sink.deadLetters).isEmpty();
    }
    assertThat(Set.copyOf(Source.read(FUSEKI.url()).quads())).isEqualTo(sent);
  }

  /** SPARQL 1.1 has a store expand every escape of a code point before it parses. */
  @Test
  void aStoreThatExpandsEscapesFirstReadsTheSameLiterals() throws IOException {
    Random random = new Random(4);
    Set<Quad> sent = new HashSet<>();
    for (int i = 0; i < 1000; i++) {
      sent.add(quad(S, NodeFactory.createLiteralString(text(random))));
    }
    try (MockServer store = new MockServer(call -> MockServer.Answer.OK);
        Sink sink = new Sink("sparql.update.url=" + store.url())) {
      sink.add(sent.toArray(Quad[]::new)).flush();
      String expanded =
          CODE_POINT
              .matcher(store.calls.get(0).body())
              .replaceAll(
                  found ->
                      Matcher.quoteReplacement(
                          Character.toString(Integer.parseInt(found.group().substring(2), 16))));
      String triples = expanded.substring(expanded.indexOf('{') + 1, expanded.lastIndexOf('}'));
      assertThat(Set.copyOf(Fuseki.trig(triples))).isEqualTo(sent);
    }
  }

  @Test
  void refusesWhatCannotBeWrittenAndNothingElse() {
    FUSEKI.clear();
    FUSEKI.add(":keep :p 1 .");
    String attack = "urn:x:a> } ; DROP ALL ; INSERT DATA { <urn:a> <urn:b> <urn:c";
    Node literal = NodeFactory.createLiteralString("x");
    List<Quad> bad =
        List.of(
            quad(S, NodeFactory.createURI(attack)),
            quad(S, NodeFactory.createURI("urn:x:\\u003E")),
            quad(S, NodeFactory.createURI("relative/a:b")),
            quad(S, NodeFactory.createURI("urn:x:\uDC00")),
            quad(S, NodeFactory.createLiteralString("\uD800x")),
            quad(S, NodeFactory.createLiteralDT("x", new BaseDatatype(attack))),
            quad(S, NodeFactory.createLiteralLang("x", "en-")),
            quad(S, NodeFactory.createTripleTerm(S, S, NodeFactory.createURI(attack))),
            quad(S, NodeFactory.createVariable("x")),
            quad(literal, S),
            Quad.create(Quad.defaultGraphIRI, S, NodeFactory.createBlankNode(), S),
            Quad.create(NodeFactory.createURI(attack), S, S, S),
            Quad.create(Quad.unionGraph, S, S, S),
            Quad.create(literal, S, S, S));
    try (Sink sink = new Sink("sparql.update.url=" + FUSEKI.url())) {
      bad.forEach(quad -> sink.add(quad(S, S), quad));
      sink.add(":s :p 2 .").flush();
      assertThat(sink.deadLetters).hasSameSizeAs(bad);
      assertThat(sink.deadLetters.values()).noneMatch(message -> message.contains("answered"));
    }
    FUSEKI.assertHolds(":keep :p 1 . :s :p 2 .");
  }

  @ParameterizedTest
  @ValueSource(strings = {"sparql.update.url=", "sparql.graph.store.url="})
  void anIriWithDotSegmentsArrivesWholeOrIsRefused(String protocol) {
    FUSEKI.clear();
    List<Quad> quads =
        Stream.of(
                "http://a/b/../c", "http://a/./c", "http://a/b/..", "urn:./a", "http://a/..b#/../")
            .map(iri -> quad(S, NodeFactory.createURI(iri)))
            .toList();
    try (Sink sink = new Sink(protocol + FUSEKI.url())) {
      quads.forEach(sink::add);
      sink.flush();
    }
    assertThat(FUSEKI.quads())
        .containsExactlyInAnyOrderElementsOf(
            protocol.contains("update") ? quads.subList(4, 5) : quads);
  }

  @Test
  void aKeyWithDotSegmentsDropsNoOtherGraph() {
    FUSEKI.clear();
    FUSEKI.add("<http://a/c> { :s :p 1 }");
    try (Sink sink = new Sink("sparql.update.url=" + FUSEKI.url(), "sparql.mode=replace")) {
      assertThat(sink.add("http://a/b/../c", null).flush().deadLetters).hasSize(1);
    }
    FUSEKI.assertHolds("<http://a/c> { :s :p 1 }");
  }

  private static Quad quad(Node subject, Node object) {
    return Quad.create(Quad.defaultGraphIRI, subject, S, object);
  }

  private static String text(Random random) {
    return random
        .ints(1 + random.nextInt(6), 0, PARTS.size())
        .mapToObj(PARTS::get)
        .collect(Collectors.joining());
  }
}
