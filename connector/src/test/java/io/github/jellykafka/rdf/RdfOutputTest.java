package io.github.jellykafka.rdf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jellykafka.codec.RdfBatch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sparql.util.IsoMatcher;
import org.apache.jena.vocabulary.RDF;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RdfOutputTest {
  private static final Node IRI = NodeFactory.createURI("http://example.org/a");

  private static RdfBatch trig(String text) {
    return RdfInput.of(RdfSyntax.TRIG).keepingLabels().read(text);
  }

  private static Quad withObject(Node object) {
    return Quad.create(Quad.defaultGraphNodeGenerated, IRI, IRI, object);
  }

  @ParameterizedTest
  @EnumSource(names = {"JELLY", "NQUADS", "NTRIPLES", "TRIG", "TURTLE", "THRIFT", "PROTOBUF"})
  void streamsAnyTermAndLabelUnchanged(RdfSyntax syntax) throws IOException {
    List<Quad> quads = new RandomRdf(5).quads(5000, syntax.holdsNamedGraphs());
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (RdfOutput output = RdfOutput.of(syntax, bytes)) {
      for (int i = 0; i < quads.size(); i += 50) {
        String namespace = i % 100 == 0 ? "http://example.org/" : "http://example.org/a/";
        output.write(RdfBatch.of(quads.subList(i, i + 50), Map.of("e", namespace, "1 x", "a:")));
      }
    }
    assertThat(RdfInput.of(syntax).keepingLabels().read(bytes.toByteArray()).quads())
        .isEqualTo(quads);
  }

  @ParameterizedTest
  @EnumSource
  void everySyntaxReadsBack(RdfSyntax syntax) {
    RdfBatch batch =
        trig(
            "PREFIX e: <http://example.org/> e:s e:p 007, 1.50, 1e0, 'a\\n', '', '\\t\\'😀]]>', ' a\\r\\n<&\"é ', 'x'@en-GB, [ e:q (1 2) ] ."
                + (syntax.holdsNamedGraphs() ? "e:g { e:s e:p _:b } e:h { _:b e:p true }" : ""));
    RdfBatch back = RdfInput.of(syntax).read(RdfOutput.toBytes(syntax, batch));
    assertThat(IsoMatcher.isomorphic(batch.toDataset(), back.toDataset()))
        .as(RdfOutput.toText(RdfSyntax.TRIG, back))
        .isTrue();
    if (syntax.isText()) {
      assertThat(RdfOutput.toText(syntax, batch)).doesNotContain("x-arq");
    }
  }

  @Test
  void spellsASharedSubjectOnEveryLine() {
    RdfBatch batch =
        trig("<a:s> <a:p> " + "<a:o>, ".repeat(999) + "<a:o> . _:t <a:p> <a:o>, _:t .");
    assertThat(RdfOutput.toText(RdfSyntax.NTRIPLES, batch))
        .isEqualTo("<a:s> <a:p> <a:o> .\n".repeat(1000) + "_:t <a:p> <a:o> .\n_:t <a:p> _:t .\n");
  }

  @Test
  void groupsAndAbbreviatesTrig() {
    RdfBatch batch = trig("PREFIX e: <a:b/> e:s e:p e:o, <a:b/x.> ; e:q 'x' . e:g { _:b e:p e: }");
    assertThat(RdfOutput.toText(RdfSyntax.TRIG, batch))
        .isEqualTo(
            """
            @prefix e: <a:b/> .
            e:s e:p e:o , <a:b/x.> ;
                e:q "x" .
            e:g {
              _:b e:p e: .
            }
            """);
  }

  @ParameterizedTest
  @EnumSource(names = {"NTRIPLES", "TURTLE", "N3", "RDFXML", "RDFJSON"})
  void neverFlattensNamedGraphs(RdfSyntax syntax) {
    assertThatThrownBy(() -> RdfOutput.toBytes(syntax, trig("<a:g> { <a:s> <a:p> 1 }")))
        .isInstanceOf(RdfException.class)
        .hasMessageContaining("named graph a:g");
  }

  @ParameterizedTest
  @EnumSource(names = {"RDFXML", "RDFJSON", "JSONLD", "TRIX"})
  void refusesWhatOlderSyntaxesWouldDrop(RdfSyntax syntax) {
    for (String object : List.of("'x'@ar--rtl", "<<( <a:s> <a:p> 1 )>>")) {
      assertThatThrownBy(() -> RdfOutput.toBytes(syntax, trig("<a:s> <a:p> " + object + " .")))
          .hasMessageContaining("cannot hold");
    }
  }

  @ParameterizedTest
  @EnumSource
  void aRefusedBatchLeavesNoTrace(RdfSyntax syntax) throws IOException {
    Map<String, String> prefixes = Map.of("e", "http://example.org/");
    RdfBatch bad =
        RdfBatch.of(
            List.of(
                withObject(NodeFactory.createLiteralString("first")),
                withObject(NodeFactory.createLiteralString("\uD800"))),
            prefixes);
    RdfBatch good = RdfBatch.of(List.of(withObject(IRI)), prefixes);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (RdfOutput output = RdfOutput.of(syntax, bytes)) {
      assertThatThrownBy(() -> output.write(bad)).isInstanceOf(RdfException.class);
      output.write(good);
    }
    assertThat(RdfInput.of(syntax).read(bytes.toByteArray()).quads()).isEqualTo(good.quads());
  }

  @ParameterizedTest
  @EnumSource(names = {"RDFXML", "RDFJSON", "JSONLD", "TRIX"})
  void holdsAnAwkwardStatementUnchangedOrRefusesIt(RdfSyntax syntax) {
    List<Quad> quads = new ArrayList<>(new RandomRdf(7).quads(300, false));
    quads.add(withObject(NodeFactory.createLiteralDT("</typedLiteral><a", RDF.dtXMLLiteral)));
    quads.add(withObject(NodeFactory.createLiteralDT("[ 1.0 ]", RDF.dtRDFJSON)));
    int held = 0;
    for (Quad quad : quads) {
      RdfBatch batch = RdfBatch.of(List.of(quad));
      byte[] document;
      try {
        document = RdfOutput.toBytes(syntax, batch);
      } catch (RdfException refused) {
        assertThat(refused).hasMessageContaining("cannot hold");
        continue;
      }
      RdfBatch back = RdfInput.of(syntax).read(document);
      assertThat(back.toGraph().isIsomorphicWith(batch.toGraph())).as("%s", quad).isTrue();
      held++;
    }
    assertThat(held).isGreaterThan(20);
  }

  @Test
  void refusesTextThatWouldNotReadBack() {
    Node literal = NodeFactory.createLiteralString("x");
    for (Quad quad :
        List.of(
            Quad.create(IRI, literal, IRI, IRI),
            Quad.create(literal, IRI, IRI, IRI),
            withObject(NodeFactory.createURI("relative")),
            withObject(NodeFactory.createVariable("v")))) {
      assertThatThrownBy(() -> RdfOutput.toBytes(RdfSyntax.NQUADS, RdfBatch.of(List.of(quad))))
          .isInstanceOf(RdfException.class);
    }
  }

  @Test
  void spellsLabelsTheSameInEveryRelease() {
    assertThat(BlankLabels.spell("b-0_X")).isEqualTo("b-0_X");
    assertThat(BlankLabels.spell("a b_")).isEqualTo("X-a_0020b_005f");
    assertThat(BlankLabels.read("X-plain")).isEqualTo("X-plain");
  }
}
