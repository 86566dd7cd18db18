package io.github.jellykafka.codec.blackbox;

import static io.github.jellykafka.codec.blackbox.Frames.frame;
import static io.github.jellykafka.codec.blackbox.Terms.batch;
import static io.github.jellykafka.codec.blackbox.Terms.blank;
import static io.github.jellykafka.codec.blackbox.Terms.iri;
import static io.github.jellykafka.codec.blackbox.Terms.nested;
import static io.github.jellykafka.codec.blackbox.Terms.quad;
import static io.github.jellykafka.codec.blackbox.Terms.string;
import static io.github.jellykafka.codec.blackbox.Terms.tagged;
import static io.github.jellykafka.codec.blackbox.Terms.triple;
import static io.github.jellykafka.codec.blackbox.Terms.typed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jellykafka.codec.FrameEncoder;
import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.Limits;
import io.github.jellykafka.codec.PhysicalType;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordDecoder;
import io.github.jellykafka.codec.internal.records.RecordEncoder;
import io.github.jellykafka.codec.internal.tables.SharedTables;
import io.github.jellykafka.codec.internal.tables.StoredTables;
import io.github.jellykafka.codec.internal.wire.OptionsMessage;
import io.github.jellykafka.proto.RdfStreamFrame;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.vocabulary.RDF;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a stream cannot hold is refused, with its place, and never altered. */
class WriterRefusalsTest {
  private static final Node S = Terms.S;
  private static final Node P = Terms.P;
  private static final Node O = Terms.O;
  private static final Quad SOUND = quad(S, P, O);
  private static final JellyOptions COLUMNS = JellyOptions.columns();
  private static final JellyOptions ROWS = JellyOptions.rows();

  @ParameterizedTest
  @ValueSource(strings = {"\uD800", "a\uDC00", "\uDC00\uD800", "😀\uD83D"})
  void loneSurrogatesAnywhere(String text) {
    for (JellyOptions options : List.of(COLUMNS, ROWS)) {
      for (Node term :
          List.of(
              iri("urn:" + text),
              iri("http://" + text + "/a"),
              blank(text),
              string(text),
              tagged(text, "en", null),
              typed(text, "urn:t"),
              typed("", "urn:" + text),
              triple(S, P, string(text)))) {
        assertRefused(options, quad(S, P, term), "object of statement 2", "lone surrogate");
      }
      for (Map<String, String> prefixes : List.of(Map.of(text, "urn:"), Map.of("a", text))) {
        assertThatThrownBy(
                () -> new RecordEncoder(options).encode(RdfBatch.of(List.of(), prefixes)))
            .isInstanceOf(JellyException.class)
            .hasMessageContainingAll("prefix", "lone surrogate");
      }
    }
  }

  @Test
  void nodesThatAreNoTerms() {
    for (JellyOptions options : List.of(COLUMNS, ROWS)) {
      assertRefused(
          options, quad(S, NodeFactory.createVariable("p"), O), "predicate of statement 2");
      assertRefused(options, quad(Node.ANY, P, O), "subject of statement 2", "no RDF term");
      assertRefused(options, Quad.create(nested(1), S, P, O), "graph of statement 2");
    }
  }

  @Test
  void aNamedGraphAmongTriples() {
    for (JellyOptions options : List.of(COLUMNS, ROWS)) {
      assertRefused(
          options.withPhysicalType(PhysicalType.TRIPLES),
          Quad.create(O, S, P, O),
          "Statement 2 is in a named graph");
    }
  }

  @Test
  void aDatatypeWhenItsTableIsOff() {
    for (JellyOptions options : List.of(COLUMNS, ROWS)) {
      assertRefused(options.withTables(128, 0, 0), quad(S, P, typed("1", "urn:t")), "table is off");
    }
  }

  @Test
  void aStatementThatAloneOverflowsATable() {
    Node term = O;
    for (int i = 0; i < Limits.NESTING; i++) {
      term = triple(iri("urn:s" + i), iri("urn:p" + i), term);
    }
    for (JellyOptions options : List.of(COLUMNS, ROWS)) {
      assertRefused(options.withTables(128, 0, 0), quad(S, P, term), "Statement 2 alone", "name");
    }
  }

  @Test
  void aBaseDirectionInRows() {
    Node directed = tagged("v", "ar", "rtl");
    assertRefused(ROWS, quad(S, P, directed), "statement 2", "base direction");
    assertRefused(ROWS, quad(S, P, triple(S, P, directed)), "statement 2", "base direction");
    // Only rows can hold the literal subject.
    assertThatThrownBy(
            () -> new RecordEncoder(COLUMNS).encode(batch(quad(string("s"), P, directed))))
        .isInstanceOf(JellyException.class)
        .hasMessageContaining("base direction");
  }

  @Test
  void whatColumnsCannotHoldIsRefusedInAFileButFitsARecord() {
    for (Quad quad :
        List.of(
            quad(string("s"), P, O),
            quad(nested(1), P, O),
            quad(S, blank("p"), O),
            Quad.create(string("g"), S, P, O),
            quad(S, P, triple(string("s"), P, O)),
            quad(S, P, typed("v", RDF.langString.getURI())),
            quad(S, P, typed("v", RDF.dirLangString.getURI())))) {
      assertThatThrownBy(() -> new FrameEncoder(COLUMNS).encode(batch(quad)))
          .isInstanceOf(JellyException.class)
          .hasMessageContaining("Jelly 1.1 (rows)");
      RecordEncoder encoder = new RecordEncoder(COLUMNS);
      SharedTables none = new SharedTables(COLUMNS, List.of(), List.of(), List.of());
      assertThat(encoder.encode(batch(quad), new StoredTables(none, 0), false)).isNull();
      assertThat(new RecordDecoder().decode(encoder.encode(batch(quad))).quads())
          .containsExactly(quad);
    }
  }

  @Test
  void whatTheOptionsRuleOut() throws IOException {
    JellyOptions strict = parse(Frames.ROWS);
    assertRefused(strict, quad(string("s"), P, O), "generalized");
    assertRefused(strict, quad(S, P, nested(1)), "triple term");
    assertRefused(strict, quad(nested(1), P, O), "triple term");
    assertRefused(parse(Frames.ROWS + " rdf_star: true"), quad(S, nested(1), O), "generalized");
    JellyOptions rdf11 = parse(Frames.COLUMNS + " rdf_version: 1");
    assertRefused(rdf11, quad(S, P, nested(1)), "triple term");
    assertRefused(rdf11, quad(S, P, tagged("v", "en", "ltr")), "base direction");
    assertRefused(parse(Frames.COLUMNS + " rdf_version: 2"), quad(S, P, nested(1)), "triple term");
  }

  @Test
  void jelly10GetsNoNamespaceRows() throws IOException {
    RdfBatch batch = RdfBatch.of(List.of(SOUND), Map.of("ex", "http://example.org/"));
    byte[] file = Frames.write(parse(Frames.ROWS + " version: 1"), List.of(batch));
    assertEquals(batch(SOUND), ModelStream.read(Frames.parse(file)));
  }

  @Test
  void streamTypesWhoseBlankNodesWouldSplit() throws IOException {
    JellyOptions messages = parse(Frames.COLUMNS + " stream_type: 1");
    JellyOptions grouped = parse(Frames.ROWS + " logical_type: 3");
    assertThatThrownBy(() -> new RecordEncoder(messages)).isInstanceOf(JellyException.class);
    assertThatThrownBy(() -> new RecordEncoder(grouped)).isInstanceOf(JellyException.class);
  }

  private static JellyOptions parse(String fields) throws IOException {
    return OptionsMessage.parse(
        RdfStreamFrame.parseFrom(frame(Frames.options(fields)))
            .getRows(0)
            .getOptions()
            .toByteArray());
  }

  /** As the second statement of a record and of a stream. The encoder stays usable. */
  static void assertRefused(JellyOptions options, Quad quad, String... message) {
    RecordEncoder encoder = new RecordEncoder(options);
    assertThatThrownBy(() -> encoder.encode(batch(SOUND, quad)))
        .isInstanceOf(JellyException.class)
        .hasMessageContainingAll(message);
    assertThatThrownBy(() -> new FrameEncoder(options).encode(batch(SOUND, quad)))
        .isInstanceOf(JellyException.class);
    assertThat(encoder.encode(batch(SOUND)))
        .isEqualTo(new RecordEncoder(options).encode(batch(SOUND)));
  }
}
