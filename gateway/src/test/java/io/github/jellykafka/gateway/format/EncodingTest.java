package io.github.jellykafka.gateway.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.terms.StatementsBuilder;
import io.github.jellykafka.codec.internal.terms.TermKind;
import io.github.jellykafka.codec.internal.terms.TermTable;
import io.github.jellykafka.gateway.model.Item;
import io.github.jellykafka.gateway.model.Position;
import io.github.jellykafka.gateway.model.Refusal;
import io.github.jellykafka.gateway.model.Window;
import io.github.jellykafka.rdf.RdfInput;
import io.github.jellykafka.rdf.RdfSyntax;
import io.vertx.core.buffer.Buffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.apache.jena.riot.Lang;
import org.apache.jena.riot.RDFParser;
import org.apache.jena.sparql.util.IsoMatcher;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EncodingTest {
  private static final Position START = Position.of("5f3a09c1", 11, 0, 7, 0);

  private final Formats formats = new Formats();

  /** Clients store ids, and parse these events. */
  @Test
  void idsAndEventsKeepTheirForm() {
    assertThat(Position.parse("5f3a09c1-11.0.7")).isEqualTo(START);
    Encoding events = new Encoding(formats.of(RdfSyntax.NQUADS), Framing.EVENTS, false);
    assertThat(new String(bytes(events.render(window("<urn:s> <urn:p> 'a\\nb' ."))), UTF_8))
        .isEqualTo(
            """
            id: 5f3a09c1-12.0.7
            data: <urn:s> <urn:p> "a\\nb" .
            data: # {"id":"5f3a09c1-12.0.7","timestamp":"1970-01-01T00:00:01Z","source":"lab"}

            """);
  }

  @Test
  void subscribersShareAWindowsBytes() {
    Window window = window("<urn:s> <urn:p> 1 .");
    for (RdfSyntax syntax : Formats.SYNTAXES) {
      assertThat(new Encoding(formats.of(syntax), Framing.CHUNKS, true).render(window))
          .isSameAs(new Encoding(formats.of(syntax), Framing.CHUNKS, true).render(window));
    }
    assertThat(formats.jelly(JellyOptions.rows())).isNotSameAs(formats.jelly(JellyOptions.rows()));
  }

  @Test
  void compressedWindowsCanFollowAnyOthers() throws DataFormatException {
    Random random = new Random(3);
    Encoding gzip = new Encoding(formats.of(RdfSyntax.NQUADS), Framing.CHUNKS, true);
    Encoding plain = new Encoding(gzip.format(), Framing.CHUNKS, false);
    List<Window> windows =
        IntStream.range(0, 10)
            .mapToObj(
                n ->
                    window(
                        "<urn:s> <urn:p> '"
                            + random.ints(random.nextInt(9000), 0, 1 << (n * 3)).boxed().toList()
                            + "' ."))
            .toList();
    Inflater inflater = new Inflater(true);
    for (int turn = 0; turn < 50; turn++) {
      Window window = windows.get(random.nextInt(windows.size()));
      inflater.setInput(bytes(gzip.render(window)));
      byte[] inflated = new byte[1 << 20];
      assertThat(Arrays.copyOf(inflated, inflater.inflate(inflated)))
          .isEqualTo(bytes(plain.render(window)));
    }
    inflater.end();
  }

  @Test
  void piecesNeverSplitACharacter() {
    for (String shift : List.of("", "a", "aa", "aaa")) {
      Rendering rendering =
          new Encoding(formats.of(RdfSyntax.TRIG), Framing.DOCUMENT, false)
              .render(window("<urn:s> <urn:p> '" + shift + "😀".repeat(20_000) + "' ."));
      assertThat(rendering.pieces())
          .hasSizeGreaterThan(1)
          .noneMatch(piece -> piece.toString(UTF_8).contains("\uFFFD"));
    }
  }

  @Test
  void jsonLdGivesAProcessorTheSameStatements() {
    String trig =
        """
        @prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
        @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
        _:a a <urn:Type>, 'not a type' ; <urn:list> (1 2) ; <urn:p> 01, 1.50, true, 'x'@en, '@id', '\\u0000\\u2028"' .
        _:a <urn:p> '{ "b": 1 }'^^rdf:JSON, '5.494,56'^^xsd:decimal .
        _:g { _:a <urn:p> _:g } <urn:g> { <urn:s> <urn:p> _:a }
        """;
    byte[] json =
        bytes(
            new Encoding(formats.of(RdfSyntax.JSONLD), Framing.DOCUMENT, false)
                .render(window(trig)));
    assertThat(
            IsoMatcher.isomorphic(
                RDFParser.fromString(new String(json, UTF_8), Lang.JSONLD).toDatasetGraph(),
                RDFParser.fromString(trig, Lang.TRIG).toDatasetGraph()))
        .as(new String(json, UTF_8))
        .isTrue();
  }

  @Test
  void anItemOfMoreTextThanTheHeapHoldsGoesOutOnlyAsJelly() {
    StatementsBuilder rows = new StatementsBuilder();
    int iri = rows.terms().add(TermKind.IRI, TermTable.NONE, "urn:" + "x".repeat(500_000));
    IntStream.range(0, 100_000).forEach(row -> rows.add(iri, iri, iri, TermTable.NONE));
    Item item = Item.of(0, 11, 1000, "lab", RdfBatch.of(rows.build(), Map.of()));
    Window window = new Window(START, List.of(item), item.passedFrom(START));
    for (RdfSyntax syntax : Formats.SYNTAXES) {
      Serialized serialized = Serialized.of(formats.of(syntax), window);
      if (syntax.isText()) {
        assertThat(serialized.failure()).hasMessageContainingAll("memory", "another format");
      } else {
        assertThat(serialized.entries()).hasSize(1);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "5f3a09c1",
        "5f3a09c1-",
        "5f3a09c1--1",
        "5f3a09c1-1.",
        "5f3a09c1-99999999999999999999"
      })
  void otherTextIsNotAnId(String text) {
    assertThatThrownBy(() -> Position.parse(text)).isInstanceOf(Refusal.class);
  }

  private static Window window(String trig) {
    Item item =
        Item.of(0, 11, 1000, "lab", RdfBatch.of(RdfInput.of(RdfSyntax.TRIG).read(trig).quads()));
    return new Window(START, List.of(item), item.passedFrom(START));
  }

  private static byte[] bytes(Rendering rendering) {
    assertThat(rendering.failure()).isNull();
    Buffer all = Buffer.buffer();
    rendering.pieces().forEach(all::appendBuffer);
    return all.getBytes();
  }
}
