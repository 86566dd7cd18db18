package io.github.jellykafka.rdf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.terms.BlankNodes;
import io.github.jellykafka.codec.internal.terms.StatementsBuilder;
import io.github.jellykafka.codec.internal.terms.TermKind;
import io.github.jellykafka.codec.internal.terms.TermTable;
import io.github.jellykafka.codec.internal.terms.TermTableBuilder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFLanguages;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.riot.lang.LabelToNode;
import org.apache.jena.riot.system.ErrorHandlerFactory;
import org.apache.jena.riot.system.StreamRDFBase;
import org.apache.jena.sparql.core.Quad;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class TextWritersTest {
  private static final Node IRI = NodeFactory.createURI("http://example.org/a");

  private static final List<String> IRIS =
      List.of("a:b/c", "a:b/", "a:b#c", "a:b/-c", "a:b/c.", "a:b /c>");
  private static final List<String> LABELS = List.of("b1", "X-1", "-", "a b");

  /** The digests are those of release 0.1, whose writers took Jena nodes. */
  @ParameterizedTest
  @CsvSource({"NQUADS, 0ec80ed091abb8e18266691b9d3388bf", "TRIG, 52405d3af998bfc43f75b8e3805c1756"})
  void writesTheBytesOfTheLastRelease(RdfSyntax syntax, String digest) throws IOException {
    List<Quad> quads = new RandomRdf(11).quads(6000, true);
    List<RdfBatch> batches = new ArrayList<>();
    for (int i = 0; i < quads.size(); i += 60) {
      String namespace = i % 180 == 0 ? "http://example.org/" : "http://example.org/a#";
      batches.add(RdfBatch.of(quads.subList(i, i + 60), Map.of("e" + i % 7, namespace)));
    }
    assertThat(DigestUtils.md5Hex(written(syntax, batches))).isEqualTo(digest);
  }

  /** However a decoder splits and shares terms, the text is that of the same quads. */
  @ParameterizedTest
  @EnumSource(names = {"NQUADS", "TRIG"})
  void spellsATermTheSameHoweverItIsHeld(RdfSyntax syntax) throws IOException {
    Random random = new Random(3);
    List<TermTable> sharedTables = List.of(sharedTable(random), sharedTable(random));
    List<RdfBatch> packed = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      Map<String, String> prefixes = Map.of("p", i / 30 % 2 == 0 ? "a:b/" : "a:b#");
      packed.add(RdfBatch.of(rows(random, sharedTables.get(i / 20 % 2)).build(), prefixes));
    }
    List<RdfBatch> unpacked = packed.stream().map(it -> it.withQuads(it.quads())).toList();
    assertThat(new String(written(syntax, packed), UTF_8))
        .contains(syntax == RdfSyntax.TRIG ? " p:" : "<a:b/")
        .isEqualTo(new String(written(syntax, unpacked), UTF_8));
  }

  @ParameterizedTest
  @EnumSource(names = {"NQUADS", "TRIG"})
  void jenaReadsBackWhatIsWritten(RdfSyntax syntax) {
    List<Quad> quads = new RandomRdf(13).quads(3000, true);
    String text = RdfOutput.toText(syntax, RdfBatch.of(quads, Map.of("", "http://example.org/")));
    assertThat(readByJena(text, RDFLanguages.contentTypeToLang(syntax.mediaType())))
        .isEqualTo(quads);
  }

  @ParameterizedTest
  @EnumSource(names = {"NQUADS", "TRIG"})
  void writesALongTextInPartsOrNotAtAll(RdfSyntax syntax) throws IOException {
    Quad quad = Quad.create(IRI, IRI, IRI, NodeFactory.createLiteralString("x".repeat(100_000)));
    List<Quad> quads = new ArrayList<>(Collections.nCopies(100, quad));
    RdfBatch good = RdfBatch.of(quads);
    quads.add(Quad.create(IRI, IRI, IRI, NodeFactory.createURI("relative")));
    List<Integer> parts = new ArrayList<>();
    ByteArrayOutputStream bytes =
        new ByteArrayOutputStream() {
          @Override
          public synchronized void write(byte[] part, int from, int length) {
            parts.add(length);
            super.write(part, from, length);
          }
        };
    try (RdfOutput output = RdfOutput.of(syntax, bytes)) {
      assertThatThrownBy(() -> output.write(RdfBatch.of(quads))).hasMessageContaining("relative");
      assertThat(bytes.size()).isZero();
      output.write(good);
    }
    assertThat(parts).allMatch(length -> length < TextWriter.PART_BYTES + 101_000);
    assertThat(RdfInput.of(syntax).read(bytes.toByteArray()).quads()).isEqualTo(good.quads());
  }

  @Test
  void findsEveryByteThatNeedsAnEscapeAndNoOther() {
    IntPredicate inString = c -> (c >= 0 && c < ' ') || c == '"' || c == '\\' || c == 0x7F;
    Random random = new Random(1);
    byte[] bytes = new byte[20 + Long.BYTES];
    for (int i = 0; i < 100_000; i++) {
      random.nextBytes(bytes);
      int from = random.nextInt(10);
      int to = from + random.nextInt(11);
      assertThat(Escapes.firstInString(bytes, from, to))
          .isEqualTo(first(bytes, from, to, inString));
      assertThat(Escapes.firstInIri(bytes, from, to))
          .isEqualTo(first(bytes, from, to, TermRules::isBarredFromIris));
    }
  }

  private static int first(byte[] bytes, int from, int to, IntPredicate wanted) {
    return IntStream.range(from, to).filter(at -> wanted.test(bytes[at])).findFirst().orElse(to);
  }

  /** A head, and then twenty whole IRIs. */
  private static TermTable sharedTable(Random random) {
    TermTableBuilder terms = new TermTableBuilder();
    terms.add(TermKind.HEAD, TermTable.NONE, random.nextBoolean() ? "a:b/" : "a:b /");
    random
        .ints(20, 0, IRIS.size())
        .forEach(i -> terms.add(TermKind.IRI, TermTable.NONE, IRIS.get(i)));
    return terms.build();
  }

  private static StatementsBuilder rows(Random random, TermTable shared) {
    StatementsBuilder rows = new StatementsBuilder();
    TermTableBuilder terms = rows.terms();
    terms.share(shared);
    int[] iris = new int[9];
    for (int i = 0; i < iris.length; i += 3) {
      iris[i] = split(random, terms, TermKind.IRI);
      iris[i + 1] = -2 - random.nextInt(20);
      iris[i + 2] = terms.add(TermKind.IRI, -1, "c");
    }
    for (int row = 0; row < 20; row++) {
      int iri = iris[random.nextInt(iris.length)];
      int object =
          switch (random.nextInt(4)) {
            case 0 -> split(random, terms, TermKind.BLANK);
            case 1 -> terms.add(TermKind.LITERAL, iri, "1");
            case 2 -> terms.triple(iri, iri, iris[0]);
            default -> iri;
          };
      int graph = row < 10 ? TermTable.NONE : iris[random.nextInt(2)];
      rows.add(iris[random.nextInt(3)], iris[random.nextInt(3)], object, graph);
    }
    return rows;
  }

  /** One of a few texts, cut anywhere into a head and the rest. */
  private static int split(Random random, TermTableBuilder terms, int kind) {
    List<String> texts = kind == TermKind.IRI ? IRIS : LABELS;
    String text = texts.get(random.nextInt(texts.size()));
    int cut = random.nextInt(text.length() + 1);
    int head = terms.add(TermKind.HEAD, TermTable.NONE, text.substring(0, cut));
    return terms.add(kind, head, text.substring(cut));
  }

  private static byte[] written(RdfSyntax syntax, List<RdfBatch> batches) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (RdfOutput output = RdfOutput.of(syntax, bytes)) {
      for (RdfBatch batch : batches) {
        output.write(batch);
      }
    }
    return bytes.toByteArray();
  }

  private static List<Quad> readByJena(String text, Lang lang) {
    List<Quad> quads = new ArrayList<>();
    RDFParser.fromString(text, lang)
        .labelToNode(LabelToNode.createUseLabelAsGiven())
        .resolveURIs(false)
        .errorHandler(ErrorHandlerFactory.errorHandlerNoLogging)
        .parse(
            new StreamRDFBase() {
              @Override
              public void quad(Quad quad) {
                quads.add(BlankNodes.mapTerms(quad, TextWritersTest::withOwnLabel));
              }
            });
    return RdfBatch.of(quads).quads();
  }

  private static Node withOwnLabel(Node node) {
    return node.isBlank()
        ? NodeFactory.createBlankNode(BlankLabels.read(node.getBlankNodeLabel()))
        : node;
  }
}
