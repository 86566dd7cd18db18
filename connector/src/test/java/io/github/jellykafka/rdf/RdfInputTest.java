package io.github.jellykafka.rdf;

import static io.github.jellykafka.rdf.RdfSyntax.JSONLD;
import static io.github.jellykafka.rdf.RdfSyntax.NTRIPLES;
import static io.github.jellykafka.rdf.RdfSyntax.RDFXML;
import static io.github.jellykafka.rdf.RdfSyntax.TURTLE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jellykafka.codec.RdfBatch;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.io.input.BrokenInputStream;
import org.apache.commons.io.input.InfiniteCircularInputStream;
import org.apache.jena.graph.Node;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class RdfInputTest {
  private static final String RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#";
  private static final RdfBatch SAMPLE =
      RdfInput.of(TURTLE).read("_:b <http://example.org/p> 'café' .");

  @TempDir Path directory;

  private static String xml(String prolog, String about, String value) {
    return prolog
        + "<r:RDF xmlns:r='%s' xmlns:e='http://example.org/'><r:Description r:about='%s'>"
            .formatted(RDF, about)
        + "<e:p>%s</e:p></r:Description></r:RDF>".formatted(value);
  }

  private static Node object(RdfBatch batch) {
    assertThat(batch.size()).isOne();
    return batch.quads().get(0).getObject();
  }

  private static void assertRefused(RdfSyntax syntax, String text, String... parts) {
    assertThatThrownBy(() -> RdfInput.of(syntax).read(text))
        .isInstanceOf(RdfException.class)
        .hasMessageContainingAll(parts);
  }

  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.EXCLUDE,
      names = {"JELLY", "THRIFT", "PROTOBUF"})
  void readsByteOrderMarksAndWindowsLineEnds(RdfSyntax syntax) {
    String saved = "\uFEFF" + RdfOutput.toText(syntax, SAMPLE).strip().replace("\n", "\r\n");
    assertThat(object(RdfInput.of(syntax).read(saved.getBytes(UTF_8)))).isEqualTo(object(SAMPLE));
    assertThat(object(RdfInput.of(syntax).read(saved))).isEqualTo(object(SAMPLE));
    assertThat(object(RdfInput.of(syntax).read(saved.getBytes(UTF_16LE))))
        .isEqualTo(object(SAMPLE));
  }

  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.EXCLUDE,
      names = {"JELLY", "THRIFT", "PROTOBUF"})
  void refusesBytesThatAreNotUtf8(RdfSyntax syntax) {
    byte[] latin = RdfOutput.toText(syntax, SAMPLE).getBytes(ISO_8859_1);
    assertThatThrownBy(() -> RdfInput.of(syntax).read(latin))
        .isInstanceOf(RdfException.class)
        .hasMessageContainingAll("line ", "UTF-8");
  }

  @ParameterizedTest
  @EnumSource(names = {"NTRIPLES", "NQUADS", "TURTLE", "TRIG"})
  void namesLineAndColumn(RdfSyntax syntax) {
    String good = "<a:s> <a:p> <a:o> .\r\n\r\n# note\r\n".repeat(5000);
    assertRefused(syntax, good + "<a:s> <a:p> oops .\n", "line 15001, column 13");
    byte[] latin = (good + "<a:s> <a:p> \"é\" .\n").getBytes(ISO_8859_1);
    assertThatThrownBy(() -> RdfInput.of(syntax).read(latin))
        .hasMessageContaining("line 15001, column 14");
  }

  @ParameterizedTest
  @EnumSource
  void refusesADocumentThatIsCutShort(RdfSyntax syntax) {
    byte[] whole = RdfOutput.toBytes(syntax, SAMPLE);
    assertThatThrownBy(() -> RdfInput.of(syntax).read(Arrays.copyOf(whole, whole.length - 3)))
        .isInstanceOf(RdfException.class);
  }

  @ParameterizedTest
  @EnumSource
  void passesOnTheFailuresOfStreamAndSink(RdfSyntax syntax) {
    byte[] whole = RdfOutput.toBytes(syntax, SAMPLE);
    IOException disk = new IOException("disk");
    InputStream failing =
        new SequenceInputStream(new ByteArrayInputStream(whole), new BrokenInputStream(disk));
    assertThatThrownBy(() -> RdfInput.of(syntax).read(failing)).isSameAs(disk);
    RuntimeException full = new IllegalStateException("full");
    Consumer<RdfBatch> sink =
        batch -> {
          throw full;
        };
    assertThatThrownBy(() -> RdfInput.of(syntax).parse(new ByteArrayInputStream(whole), sink))
        .isSameAs(full);
  }

  @ParameterizedTest
  @EnumSource
  void scopesBlankNodes(RdfSyntax syntax) {
    byte[] document = RdfOutput.toBytes(syntax, SAMPLE);
    RdfInput input = RdfInput.of(syntax);
    assertThat(input.withScope("one").read(document).quads())
        .isEqualTo(input.withScope("one").read(document).quads())
        .isNotEqualTo(input.withScope("two").read(document).quads());
    assertThat(input.read(document).quads()).isNotEqualTo(input.read(document).quads());
  }

  @Test
  void labelsStayTheSameInEveryRelease() {
    RdfBatch batch = RdfInput.of(TURTLE).withScope("S").read("_:0 <a:p> [], _:b, [] .");
    assertThat(RdfOutput.toText(NTRIPLES, batch))
        .isEqualTo("_:S0 <a:p> _:S-0 .\n_:S0 <a:p> _:Sb .\n_:S0 <a:p> _:S-1 .\n");
  }

  @Test
  void resolvesRelativeIrisOnlyAgainstAGivenBase() {
    Map.of(
            TURTLE, "<s> <a:p> 1 .",
            NTRIPLES, "<s> <a:p> \"1\" .",
            JSONLD, "{\"@id\": \"s\", \"a:p\": 1}",
            RDFXML, xml("", "s", "1"))
        .forEach(
            (syntax, text) -> {
              assertRefused(syntax, text, "elative", "<s>");
              RdfBatch based = RdfInput.of(syntax).withBase("http://example.org/d/").read(text);
              assertThat(based.quads().get(0).getSubject().getURI())
                  .isEqualTo("http://example.org/d/s");
            });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"007\"^^<http://www.w3.org/2001/XMLSchema#integer>",
        "\" many \"^^<http://www.w3.org/2001/XMLSchema#integer>",
        "\"2020-13-45T\"^^<http://www.w3.org/2001/XMLSchema#dateTime>",
        "\"P99999999999999999999Y\"^^<http://www.w3.org/2001/XMLSchema#duration>",
        "\"<a\"^^<http://www.w3.org/1999/02/22-rdf-syntax-ns#XMLLiteral>",
        "\"[1,\"^^<http://w3id.org/awslabs/neptune/SPARQL-CDTs/List>",
        "<HTTP://Example.org:80/a/../b%zz>",
        "<file:relative>"
      })
  void leavesTermsUntouched(String term) {
    String line = "<a:s> <a:p> " + term + " .\n";
    assertThat(RdfOutput.toText(NTRIPLES, RdfInput.of(NTRIPLES).read(line))).isEqualTo(line);
    assertThat(RdfOutput.toText(NTRIPLES, RdfInput.of(TURTLE).read(line))).isEqualTo(line);
  }

  @Test
  void keepsATimeThatJenaCannotCompute() {
    leavesTermsUntouched(
        "\"2020-01-01T00:00:00.123456789012345Z\"^^<http://www.w3.org/2001/XMLSchema#dateTime>");
  }

  @Test
  void refusesWhatNoRecordCouldHold() {
    assertRefused(NTRIPLES, "<a:s> <a:p> \"x\"^^<" + RDF + "langString> .", "language tag");
    assertRefused(JSONLD, "{\"@id\": \"a:s\", \"a:p\": \"\\ud800\"}", "surrogate");
    assertRefused(TURTLE, "<a:s> <a:p> " + "1".repeat(70_000) + " .", "limit of 65536");
    assertRefused(RDFXML, xml("", "a:s' xml:lang='en_US", "x"), "line 1", "Not a language tag");
    assertRefused(TURTLE, "1 <a:p> 2 .", "line 1", "subject");
  }

  @Test
  void loadsOnlyListedCopiesOfContexts() throws IOException {
    Path copy = Files.writeString(directory.resolve("c.json"), "{\"@context\": {\"p\": \"a:p\"}}");
    String url = "file:" + copy.toUri().getRawPath();
    String text = "{\"@context\": \"" + url + "\", \"p\": \"x\"}";
    assertRefused(JSONLD, text, "is not loaded");
    RdfInput allowed = RdfInput.of(JSONLD).withContexts(Map.of(url, copy));
    assertThat(object(allowed.read(text)).getLiteralLexicalForm()).isEqualTo("x");
  }

  @Test
  void jsonLdLosesNothingSilently() {
    assertRefused(JSONLD, "{\"a:p\": 1}\n{\"a:p\": 2}", "line 2");
    assertThatThrownBy(
            () -> RdfInput.of(JSONLD).withBase("http://a/").read("{\"@id\": \"a b\", \"a:p\": 1}"))
        .hasMessageContaining("<a b> cannot be resolved");
    String tagged =
        "{\"a:p\": {\"@value\": \"x\", \"@language\": \"%s\", \"@direction\": \"rtl\"}}";
    assertRefused(JSONLD, tagged.formatted("en_US"), "line 1", "Not a language tag");
    assertThat(RdfOutput.toText(NTRIPLES, RdfInput.of(JSONLD).read(tagged.formatted("ar"))))
        .contains("\"x\"@ar--rtl");
    String untagged = "{\"a:p\": {\"@value\": \"x\", \"@direction\": \"rtl\"}}";
    assertRefused(JSONLD, untagged, "direction");
    RdfBatch odd = RdfInput.of(JSONLD).read("{\"a:p\": {\"@id\": \"http://example.org/a|b\"}}");
    assertThat(object(odd).getURI()).isEqualTo("http://example.org/a|b");
  }

  @Test
  void expandsInternalXmlEntitiesAndRefusesExternalOnes() throws IOException {
    String internal = xml("<!DOCTYPE r:RDF [<!ENTITY e 'text'>]>", "a:s", "&e;");
    assertThat(object(RdfInput.of(RDFXML).read(internal)).getLiteralLexicalForm())
        .isEqualTo("text");
    Path other = Files.writeString(directory.resolve("other.txt"), "text");
    String external = "<!DOCTYPE r:RDF [<!ENTITY e SYSTEM '" + other.toUri() + "'>]>";
    assertRefused(RDFXML, xml(external, "a:s", "&e;"), "line 1", "never loaded");
    String dtd = "<!DOCTYPE r:RDF SYSTEM '" + other.toUri() + "'>";
    assertRefused(RDFXML, xml(dtd, "a:s", "&e;"), "never loaded");
  }

  @Test
  void followsTheEncodingThatXmlDeclaresOnlyInBytes() {
    String text = xml("<?xml version='1.0' encoding='ISO-8859-1'?>", "a:s", "café");
    assertThat(object(RdfInput.of(RDFXML).read(text))).isEqualTo(object(SAMPLE));
    assertThat(object(RdfInput.of(RDFXML).read(text.getBytes(ISO_8859_1))))
        .isEqualTo(object(SAMPLE));
  }

  @Test
  void limitsNesting() {
    for (RdfSyntax syntax : new RdfSyntax[] {NTRIPLES, TURTLE}) {
      assertThat(RdfInput.of(syntax).read(nested(64)).size()).isOne();
      assertRefused(syntax, nested(65), "line 1", "limit of 64");
      assertRefused(syntax, nested(50_000), "line 1", "limit of 256");
    }
    assertRefused(TURTLE, "<a:s> <a:p> " + "[ <a:p> (".repeat(50_000), "limit of 256");
    assertRefused(JSONLD, "[".repeat(50_000), "limit of 100");
    String deepest = "{\"a:p\":".repeat(100) + "1" + "}".repeat(100);
    assertThat(RdfInput.of(JSONLD).read(deepest).size()).isEqualTo(100);
    String brackets = "<a:s> <a:p> " + "[ <a:p> ".repeat(256) + "1" + "]".repeat(256) + ".";
    assertThat(RdfInput.of(TURTLE).read(brackets).size()).isEqualTo(257);
  }

  @ParameterizedTest
  @EnumSource(names = {"NTRIPLES", "TURTLE"})
  void refusesATermThatNeverEnds(RdfSyntax syntax) {
    InputStream endless =
        new SequenceInputStream(
            new ByteArrayInputStream("<a:s> <a:p> \"".getBytes(UTF_8)),
            new InfiniteCircularInputStream(new byte[] {'x'}));
    assertThatThrownBy(() -> RdfInput.of(syntax).read(endless))
        .hasMessageContainingAll("line 1", "64 MiB");
  }

  private static String nested(int depth) {
    return "<a:s> <a:p> "
        + "<<( <a:s> <a:p> ".repeat(depth)
        + "<a:o>"
        + " )>>".repeat(depth)
        + " .";
  }
}
