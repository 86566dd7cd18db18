package io.github.jellykafka.codec.blackbox;

import static io.github.jellykafka.codec.blackbox.Frames.delimited;
import static io.github.jellykafka.codec.blackbox.Frames.frame;
import static io.github.jellykafka.codec.blackbox.Terms.assertSameStatements;
import static io.github.jellykafka.codec.blackbox.Terms.batch;
import static io.github.jellykafka.codec.blackbox.Terms.iri;
import static io.github.jellykafka.codec.blackbox.Terms.nested;
import static io.github.jellykafka.codec.blackbox.Terms.quad;
import static io.github.jellykafka.codec.blackbox.Terms.string;
import static io.github.jellykafka.codec.blackbox.Terms.triple;
import static io.github.jellykafka.codec.blackbox.Terms.typed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jellykafka.codec.FrameDecoder;
import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.Limits;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.frames.StreamDecoder;
import io.github.jellykafka.codec.internal.records.RecordDecoder;
import io.github.jellykafka.codec.internal.records.RecordEncoder;
import io.github.jellykafka.codec.internal.tables.SharedTables;
import io.github.jellykafka.proto.RdfStreamFrame;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.jena.datatypes.BaseDatatype;
import org.apache.jena.datatypes.RDFDatatype;
import org.apache.jena.datatypes.xsd.XSDDatatype;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each limit holds at its value and refuses just past it, for readers and writers alike. */
class LimitsTest {
  private static final JellyOptions COLUMNS = JellyOptions.columns();
  private static final List<JellyOptions> LAYOUTS = List.of(COLUMNS, JellyOptions.rows());
  private static final String START = Frames.options(Frames.COLUMNS);
  private static final String INTEGER = Terms.XSD + "integer";

  @ParameterizedTest
  @CsvSource({"name,16385,0,0", "prefix,128,4097,0", "datatype,128,0,257"})
  void tableSizes(String table, int names, int prefixes, int datatypes) throws IOException {
    String sizes = " max_name_table_size: %d max_prefix_table_size: %d max_datatype_table_size: %d";
    for (String layout : List.of(Frames.COLUMNS, Frames.ROWS)) {
      String largest = sizes.formatted(Limits.NAMES, Limits.PREFIXES, Limits.DATATYPES);
      assertThat(Frames.readText(Frames.options(layout + largest)).quads()).isEmpty();
      Frames.assertRefused(
          () ->
              Frames.readText(Frames.options(layout + sizes.formatted(names, prefixes, datatypes))),
          table + " table's size");
    }
    assertThatThrownBy(() -> COLUMNS.withTables(names, prefixes, datatypes))
        .isInstanceOf(JellyException.class)
        .hasMessageContaining(table + " table's size");
  }

  @Test
  void aBatchThatOverflowsTheLargestTables() {
    List<Quad> quads = new ArrayList<>();
    for (int i = 0; i < Limits.NAMES; i++) {
      Node object = i % 20 == 0 ? typed("", "urn:t" + i) : iri("http://o/" + i + "x");
      quads.add(quad(iri("http://s/" + i + "/" + i + "y"), iri("http://p/" + i + "z"), object));
    }
    assertSurvives(RdfBatch.of(quads));
  }

  @Test
  void nesting() {
    assertSurvives(batch(quad(Terms.S, Terms.P, nested(Limits.NESTING))));
    for (JellyOptions options : LAYOUTS) {
      for (int depth : new int[] {Limits.NESTING + 1, 100_000}) {
        WriterRefusalsTest.assertRefused(options, quad(Terms.S, Terms.P, nested(depth)), "nest");
      }
    }
    String inner = "s_bnode: 's' p_iri { name_id: 1 } ";
    String term =
        (inner + "o_triple_term {").repeat(Limits.NESTING)
            + inner
            + "o_bnode: 'o'"
            + "}".repeat(Limits.NESTING);
    Frames.assertRefused(() -> Frames.readText(run(1, "triple_terms {" + term + "}")), "nest");
    String rows = Frames.options(Frames.ROWS) + "rows { triple { o_triple_term {" + term + "}}}";
    Frames.assertRefused(() -> Frames.readText(rows), "nest");
  }

  @Test
  void nestingOfUnknownGroups() {
    byte[] groups = new byte[100_000];
    Arrays.fill(groups, (byte) ((3 << 3) | 3));
    Frames.assertRefused(() -> new FrameDecoder("").decode(groups), "nest");
  }

  @Test
  void numberLength() {
    String longest = "1".repeat(Limits.NUMBER_LENGTH);
    assertSurvives(batch(quad(Terms.S, Terms.P, typed(longest, INTEGER))));
    assertSurvives(batch(quad(Terms.S, Terms.P, typed(longest + "1", "urn:other"))));
    for (JellyOptions options : LAYOUTS) {
      for (RDFDatatype type : List.of(XSDDatatype.XSDdecimal, new BaseDatatype(INTEGER))) {
        Node number = NodeFactory.createLiteralDT(longest + "1", type);
        WriterRefusalsTest.assertRefused(options, quad(Terms.S, Terms.P, number), "number");
      }
    }
    String column = "literal_kinds: 1 lex_values: '" + longest + "1'";
    Frames.assertRefused(() -> Frames.readText(run(1, column)), "number is longer");
  }

  @Test
  void repeats() throws IOException {
    String most = run(Limits.REPEATS, "name_ids: 1");
    assertEquals(Limits.REPEATS, Frames.readText(most).size());
    Frames.assertRefused(
        () -> Frames.readText(run(Limits.REPEATS + 200, "name_ids: 1")), "declares");
    // The limit is for a record, however many frames it has.
    byte[] twice = delimited(frame(most), frame(most));
    Frames.assertRefused(() -> new RecordDecoder().decode(twice), "declares");

    Quad quad = quad(Terms.S, Terms.P, Terms.O);
    assertSurvives(RdfBatch.of(Collections.nCopies(Limits.REPEATS, quad)));
    RdfBatch more = RdfBatch.of(Collections.nCopies(2 * Limits.REPEATS, quad));
    assertThatThrownBy(() -> new RecordEncoder(COLUMNS).encode(more))
        .isInstanceOf(JellyException.class)
        .hasMessageContaining("repeat");
    assertEquals(more, Frames.readAll(Frames.write(COLUMNS, List.of(more))));
  }

  @Test
  void expansionOfIris() {
    String prefix = "prefixes { values: '%s' }".formatted("x".repeat(50_000));
    String names = "names { id: 10 values: [%s'n'] }".formatted("'n', ".repeat(1_999));
    String ids = "prefix_ids: [1] name_ids: 10 " + "name_ids: 0 ".repeat(1_999);
    String frame =
        run(2_000, ids)
            .replace("table_size: 128", "table_size: 4096")
            .replace("datatypes {", prefix + names + "datatypes {");
    Frames.assertRefused(() -> Frames.readText(frame), "expands");
  }

  /** A string for each of thousands of declarations would take gigabytes. */
  @Test
  void aLongNamespaceIsBuiltOnceHoweverOftenItIsDeclared() {
    String namespace = "urn:" + "x".repeat(100_000);
    Map<String, String> prefixes = Map.of("first", namespace, "second", namespace);
    for (JellyOptions options : LAYOUTS) {
      byte[] record = new RecordEncoder(options).encode(RdfBatch.of(List.of(), prefixes));
      Map<String, String> read = new RecordDecoder().decode(record).prefixes();

      assertThat(read).isEqualTo(prefixes);
      assertThat(read.get("second")).isSameAs(read.get("first"));
    }
  }

  @Test
  void longIrisAreBuiltOnceWhateverTheirIds() {
    Node first = iri("a".repeat(100_000));
    Node last = iri("b".repeat(100_000));
    for (int between = 8_180; between < 8_200; between++) {
      List<Quad> quads = new ArrayList<>(List.of(quad(Terms.S, Terms.P, first)));
      for (int i = 0; i < between; i++) {
        quads.add(quad(Terms.S, Terms.P, NodeFactory.createURI("whole" + i)));
      }
      for (int i = 0; i < 1_000; i++) {
        quads.add(quad(Terms.S, Terms.P, i % 2 == 0 ? last : first));
      }
      byte[] record = new RecordEncoder(COLUMNS).encode(RdfBatch.of(quads));
      assertEquals(quads, new RecordDecoder().decode(record).quads());
    }
  }

  @Test
  void theWritersWorstExpansionIsWithinTheLimit() {
    List<Node> iris = new ArrayList<>();
    for (int length : new int[] {253, 100_000}) {
      iris.add(iri("a".repeat(length) + "/n"));
      iris.add(iri("b".repeat(length) + "/n"));
    }
    List<Quad> quads = new ArrayList<>();
    for (int i = 0; i < 60_000; i++) {
      Node term = iris.get(i < 1_000 ? 2 + i % 2 : i % 2);
      quads.add(Quad.create(term, term, term, term));
    }
    assertSurvives(RdfBatch.of(quads));
  }

  /** Renaming a run's blank node for each of its cells would take gigabytes. */
  @Test
  void aLongRunOfOneLongLabelStaysOneNode() {
    byte[] record = frame(run(Limits.REPEATS, "bnodes: '" + "b".repeat(20_000) + "'"));

    List<Quad> quads = new RecordDecoder().decode(record).anchoredAt("topic", 0, 0).quads();

    assertThat(quads.get(Limits.REPEATS - 1).getObject()).isSameAs(quads.get(0).getObject());
  }

  @Test
  void frameBytesWhenReading() {
    Frames.assertRefused(() -> Frames.read(Frames.varint(Limits.FRAME_BYTES + 1)), "more than");
    Frames.assertRefused(() -> Frames.read(Frames.varint(-1)), "more than");
    Frames.assertRefused(() -> Frames.read(Frames.varint(Limits.FRAME_BYTES)), "cut short");
    byte[] huge = new byte[Limits.FRAME_BYTES + 1];
    huge[0] = 0x0A;
    Frames.assertRefused(() -> new RecordDecoder().decode(huge), "larger than");
    Frames.assertRefused(() -> new FrameDecoder("").decode(huge), "larger than");
  }

  @Test
  void bytesInALookupTable() {
    FrameDecoder decoder = new FrameDecoder("");
    decoder.decode(frame(START));
    RdfStreamFrame.Builder frame = RdfStreamFrame.newBuilder();
    frame.getColumnsBuilder().addNamesBuilder().addValues("n".repeat(Limits.FRAME_BYTES / 32));
    byte[] entry = frame.build().toByteArray();
    Frames.assertRefused(
        () -> {
          // The table is measured when it grows, which is at twice the limit at the latest.
          for (int i = 0; i <= 64; i++) {
            decoder.decode(entry);
          }
        },
        "name table holds more");
  }

  @Test
  void frameBytesWhenWriting() {
    Node part = string("v".repeat(Limits.FRAME_BYTES / 8));
    Node whole = part;
    for (int i = 0; i < 4; i++) {
      whole = triple(part, part, whole);
    }
    RdfBatch batch = batch(quad(Terms.S, Terms.P, whole));
    assertThatThrownBy(() -> new RecordEncoder(COLUMNS).encode(batch))
        .isInstanceOf(JellyException.class)
        .hasMessageContaining(String.valueOf(Limits.FRAME_BYTES));
  }

  @Test
  void sharedTableBytes() {
    String largest = "n".repeat(Limits.SHARED_TABLE_BYTES - 10);
    SharedTables tables = new SharedTables(COLUMNS, List.of(largest), List.of(), List.of());
    assertEquals(List.of(largest), StreamDecoder.readTables(tables.toBytes()).names());

    assertThatThrownBy(
            () -> new SharedTables(COLUMNS, List.of(largest + "n"), List.of(), List.of()))
        .isInstanceOf(JellyException.class)
        .hasMessageContaining("exceed");
    byte[] stored = frame(START + "columns { names { values: '" + largest + "n' } }");
    assertThatThrownBy(() -> StreamDecoder.readTables(stored))
        .isInstanceOf(JellyException.class)
        .hasMessageContaining("exceed");
  }

  /** A frame whose subjects and predicates are one run, and so are its objects if they are one. */
  private static String run(int rows, String objects) {
    String run = rows == 1 ? "" : "layouts: [15, " + (rows - 17) + "]";
    return START
        + """
          columns { row_count: %d names { values: 'a' } datatypes { values: '%s' }
            subjects { name_ids: 1 %s } predicates { name_ids: 1 %3$s } objects { %s %s } }
          """
            .formatted(rows, INTEGER, run, objects, objects.contains("[") ? "" : run);
  }

  private static void assertSurvives(RdfBatch batch) {
    for (JellyOptions options : LAYOUTS) {
      assertSameStatements(
          batch, new RecordDecoder().decode(new RecordEncoder(options).encode(batch)));
    }
  }
}
