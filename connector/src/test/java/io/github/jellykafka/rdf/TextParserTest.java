package io.github.jellykafka.rdf;

import static io.github.jellykafka.rdf.RdfSyntax.NQUADS;
import static io.github.jellykafka.rdf.RdfSyntax.TURTLE;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jellykafka.codec.RdfBatch;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.jena.irix.IRIException;
import org.apache.jena.irix.IRIx;
import org.apache.jena.sparql.core.Quad;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Our parser of N-Triples, N-Quads, Turtle and TriG, with Jena's as its judge. */
class TextParserTest {
  private static final int ROUNDS = Integer.getInteger("parser.rounds", 300);

  private final Random random = new Random(1);

  static RdfSyntax[] syntaxes() {
    return RandomDocuments.SYNTAXES.clone();
  }

  @ParameterizedTest
  @MethodSource("syntaxes")
  void agreesWithJenaHoweverTheBytesArrive(RdfSyntax syntax) {
    RandomDocuments documents = new RandomDocuments(random, syntax);
    for (int i = 0; i < ROUNDS; i++) {
      String text = documents.next(i % 100 == 0 ? 1000 : 4);
      Parsed jena = Parsed.byJena(syntax, text);
      assertThat(jena.error).as(text).isNull();
      assertThat(Parsed.input(syntax).read(text).quads()).as(text).isEqualTo(jena.quads);
      byte[] bytes = i % 3 == 0 ? ("\uFEFF" + text).getBytes(UTF_16BE) : text.getBytes(UTF_8);
      Parsed ours = Parsed.byUs(syntax, Parsed.trickle(bytes, random, i % 100 == 0 ? 5000 : 9));
      assertThat(ours.error).as(text).isNull();
      assertThat(ours.hasSameContent(jena)).as(text).isTrue();
    }
  }

  @ParameterizedTest
  @MethodSource("syntaxes")
  void agreesWithJenaOnDamagedDocuments(RdfSyntax syntax) {
    RandomDocuments documents = new RandomDocuments(random, syntax);
    int accepted = 0;
    for (int i = 0; i < 10 * ROUNDS; i++) {
      String text = documents.damage(documents.next(1));
      Parsed ours = ParserFuzzer.check(syntax, text.getBytes(UTF_8));
      if (ours.error == null) {
        accepted++;
        String refusal = Parsed.byJena(syntax, text).error;
        // Jena wrongly refuses "<< ... >> }" and a directive with no space after its keyword.
        if (refusal != null) {
          assertThat(refusal).as(text).containsAnyOf("RBRACE", "Unrecognized directive");
        }
      }
    }
    assertThat(accepted).isBetween(ROUNDS, 9 * ROUNDS);
  }

  @ParameterizedTest
  @MethodSource("syntaxes")
  void handsOverOnlyTrueStatementsOfADocumentThatIsCutShort(RdfSyntax syntax) {
    RandomDocuments documents = new RandomDocuments(random, syntax);
    for (int i = 0; i < ROUNDS / 10; i++) {
      String text = documents.next(2);
      byte[] bytes = text.getBytes(UTF_8);
      List<Quad> all = Parsed.byUs(syntax, text).quads;
      for (int length = 1; length < bytes.length; length++) {
        Parsed cut = Parsed.byUs(syntax, new ByteArrayInputStream(bytes, 0, length));
        // Nothing tells the dot of "1.5" or ":a.b" from that of a statement.
        if (bytes[length - 1] != '.') {
          assertThat(cut.quads)
              .as("%d of %s", length, text)
              .isEqualTo(all.subList(0, cut.quads.size()));
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"[ <a:p> 1.", "<a:s> <a:p> ( 1.", "[ <a:p> _:a.", "<a:s> <a:p> 'a'"})
  void holdsBackATermThatMayGoOn(String start) {
    Parsed parsed = Parsed.byUs(TURTLE, "<a:s> <a:p> <a:o> . " + start);
    assertThat(parsed.error).startsWith("line 1");
    assertThat(parsed.quads).hasSize(1);
  }

  @Test
  void readsLongLinesOldMacLineEndsAndJoinedFiles() {
    String value = "x".repeat(1 << 20);
    for (RdfSyntax syntax : syntaxes()) {
      RdfBatch batch =
          RdfInput.of(syntax)
              .keepingLabels()
              .read("<a:s> <a:p> \"" + value + "\" .\r\uFEFF<a:s> <a:p> _:a.b.\r");
      assertThat(batch.quads().get(0).getObject().getLiteralLexicalForm()).isEqualTo(value);
      assertThat(batch.quads().get(1).getObject().getBlankNodeLabel()).isEqualTo("a.b");
    }
  }

  @Test
  void countsColumnsInCharactersOnALineOfAnyLength() {
    assertThat(Parsed.byUs(TURTLE, "\n" + "<a:s> <a:p> 'é😀' . ".repeat(50_000) + "?").error)
        .startsWith("line 2, column 950001: Expected");
  }

  @Test
  void boundsBatchesWithinOneStatementAndCopiesAHugeSubjectSeldom() throws IOException {
    String list = "<a:s> <a:p> (" + " 1".repeat(50_000) + ") .";
    assertThat(batchBytes(list)).hasSizeGreaterThan(5).allMatch(bytes -> bytes < 400_000);
    String subject = "<a:" + "s".repeat(1 << 20) + "> <a:p> 1" + ", 1".repeat(50_000) + " .";
    assertThat(batchBytes(subject)).hasSizeLessThan(5);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"<a:\\u0020>", "<a:{x}>", "<a:a|b>", "\"\\uD83D\\uDE00\"", "\"x\"@simplified"})
  void refusesOnlyOnRequestWhatRealFilesHave(String term) {
    String line = "<a:s> <a:p> " + term + " .";
    assertThat(RdfInput.of(NQUADS).read(line).size()).isOne();
    assertThatThrownBy(() -> RdfInput.of(NQUADS).strict().read(line))
        .hasMessageStartingWith("line 1, column 1");
  }

  @Test
  void readsUsualTextWithoutStartingJena() throws IOException, ReflectiveOperationException {
    URL[] ours = {location(RdfInput.class), location(RdfBatch.class)};
    ClassLoader libraries =
        new ClassLoader(getClass().getClassLoader()) {
          @Override
          protected Class<?> loadClass(String name, boolean link) throws ClassNotFoundException {
            if (name.startsWith("io.github.jellykafka") || name.endsWith(".JenaSystem")) {
              throw new ClassNotFoundException(name);
            }
            return super.loadClass(name, link);
          }
        };
    try (URLClassLoader loader = new URLClassLoader(ours, libraries)) {
      Class<?> syntax = loader.loadClass(RdfSyntax.class.getName());
      Class<?> input = loader.loadClass(RdfInput.class.getName());
      Object turtle =
          input.getMethod("of", syntax).invoke(null, syntax.getField("TURTLE").get(null));
      String text = "BASE <http://example.org/> PREFIX : <#> <s> a :T; :p [], 'x'@en-GB, 1.5 .";
      assertThat(input.getMethod("read", String.class).invoke(turtle, text))
          .hasToString("RdfBatch[4 statements]");
    }
  }

  private static URL location(Class<?> type) {
    return type.getProtectionDomain().getCodeSource().getLocation();
  }

  @Test
  void resolvesAsJenaDoes() {
    String[] starts = {"http://a/", "https://a-b.c9/", "file:///", "http://9.a-/", "urn:a:", "a:/"};
    for (int i = 0; i < 30 * ROUNDS; i++) {
      String base = starts[random.nextInt(starts.length)] + path();
      String reference = path();
      String expected;
      try {
        expected = IRIx.create(base).resolve(reference).str();
      } catch (IRIException e) {
        assertThatThrownBy(() -> new BaseIri(base).resolve(reference), "%s %s", base, reference)
            .isInstanceOf(RdfException.class);
        continue;
      }
      assertThat(new BaseIri(base).resolve(reference)).isEqualTo(expected);
    }
  }

  private String path() {
    String[] pieces = {"a", "Z", "0", "_", "/", "/", "b/", ".", "..", "-", "~", "#", "?", "%"};
    String[] chosen = new String[random.nextInt(5)];
    Arrays.setAll(chosen, i -> pieces[random.nextInt(pieces.length)]);
    return String.join("", chosen);
  }

  private static List<Long> batchBytes(String turtle) throws IOException {
    List<Long> sizes = new ArrayList<>();
    RdfInput.of(TURTLE)
        .parse(
            new ByteArrayInputStream(turtle.getBytes(UTF_8)), batch -> sizes.add(batch.byteSize()));
    return sizes;
  }
}
