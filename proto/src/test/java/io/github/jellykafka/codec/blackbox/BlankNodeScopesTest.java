package io.github.jellykafka.codec.blackbox;

import static io.github.jellykafka.codec.blackbox.Frames.delimited;
import static io.github.jellykafka.codec.blackbox.Terms.batch;
import static io.github.jellykafka.codec.blackbox.Terms.blank;
import static io.github.jellykafka.codec.blackbox.Terms.quad;
import static io.github.jellykafka.codec.blackbox.Terms.renamed;
import static io.github.jellykafka.codec.blackbox.Terms.triple;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jellykafka.codec.FrameEncoder;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.JellyReader;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordDecoder;
import io.github.jellykafka.codec.internal.records.RecordEncoder;
import io.github.jellykafka.codec.internal.records.RecordInfo;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.jena.sparql.core.Quad;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A label means one node exactly as far as its stream or record says. */
class BlankNodeScopesTest {
  private static final String MESSAGES = Frames.options(Frames.COLUMNS + " stream_type: 1");
  private static final String FLAT = Frames.options(Frames.COLUMNS);
  private static final RdfBatch LINKED =
      batch(
          quad(blank("b"), Terms.P, blank("c")),
          Quad.create(blank("b"), blank("c"), Terms.P, triple(blank("b"), Terms.P, Terms.O)));

  @Test
  void messagesEndAtTheirLengthsAndContinueAcrossFrames() throws IOException {
    assertNodes("0 0 1 2 2 3", MESSAGES + statements(4, "2, 1"), "", statements(2, "1"));
    assertNodes("0 0 1", MESSAGES + statements(2, ""), statements(1, "0, 0"));
    assertNodes(
        "0 1", MESSAGES + statements(1, ""), "columns { message_lengths: 0 }", statements(1, ""));
  }

  @Test
  void restatedOptionsCloseAMessageButNotAFlatStream() throws IOException {
    assertNodes("0 0 1", MESSAGES + statements(2, ""), MESSAGES + statements(1, ""));
    assertNodes("0 0 0", FLAT + statements(2, ""), FLAT + statements(1, ""));
  }

  @ParameterizedTest
  @CsvSource({
    "0,1,0 0 0",
    "1,1,0 0 0",
    "3,1,0 0 1",
    "13,1,0 0 1",
    "4,3,0 0 1",
    "14,3,0 0 1",
    "114,3,0 0 1"
  })
  void eachFrameOfAGroupedStreamHasItsOwnNodes(int logical, int physical, String nodes)
      throws IOException {
    String start =
        Frames.options(Frames.ROWS + " logical_type: " + logical + " physical_type: " + physical)
            + (physical == 3 ? "rows { graph_start { g_default_graph {} } }" : "");
    String first = "rows { name {} } rows { triple { s_bnode: 'b' p_iri {} o_bnode: 'b' } }";
    String repeat = "rows { triple {} }";
    assertNodes(nodes, start + first + repeat, repeat);
  }

  @Test
  void ourLabelsHoldAcrossRecords() {
    for (JellyOptions options : List.of(JellyOptions.columns(), JellyOptions.rows())) {
      byte[] record = new RecordEncoder(options).encode(LINKED);
      assertThat(RecordInfo.of(record).marked()).isTrue();
      assertEquals(LINKED, new RecordDecoder().decode(record).anchoredAt("topic", 0, 0));
    }
  }

  @Test
  void otherWritersLabelsBelongToOneRecord() {
    RecordDecoder decoder = new RecordDecoder();
    for (JellyOptions options : List.of(JellyOptions.columns(), JellyOptions.rows())) {
      byte[] foreign = new FrameEncoder(options).encode(LINKED).get(0);
      List<RdfBatch> batches =
          List.of(
              decoder.decode(foreign),
              decoder.decode(new RecordEncoder(options).encode(LINKED)),
              decoder.decode(foreign),
              decoder.decode(foreign).anchoredAt("a", 1, 23),
              decoder.decode(foreign).anchoredAt("a", 12, 3),
              decoder.decode(foreign).anchoredAt("b", 1, 23));

      assertThat(batches)
          .allSatisfy(batch -> assertEquals(renamed(LINKED.quads()), renamed(batch.quads())))
          .extracting(batch -> batch.quads().get(0).getSubject())
          .doesNotHaveDuplicates();
      assertEquals(batches.get(3), decoder.decode(foreign).anchoredAt("a", 1, 23));
    }
  }

  @Test
  void aLabelPrefixKeepsDocumentsApart() throws IOException {
    byte[] file = Frames.write(JellyOptions.columns(), List.of(LINKED));
    RdfBatch read = new JellyReader(new ByteArrayInputStream(file), "doc").next();
    assertEquals(quad(blank("docb"), Terms.P, blank("docc")), read.quads().get(0));
  }

  /** Every subject and object is the label "b". */
  private static String statements(int rows, String lengths) {
    String labels = "bnodes: 'b' ".repeat(rows);
    return """
        columns { row_count: %d names { id: 1 values: 'p' } message_lengths: [%s]
          subjects { %s } predicates { %s } objects { %3$s } }
        """
        .formatted(rows, lengths, labels, "name_ids: 1 ".repeat(rows));
  }

  /** Asserts which node, by number, each statement is about: in a file and in a record. */
  private static void assertNodes(String expected, String... frames) throws IOException {
    byte[] file = delimited(Arrays.stream(frames).map(Frames::frame).toList());
    for (RdfBatch batch :
        List.of(Frames.readAll(file), new RecordDecoder().decode(file).anchoredAt("t", 0, 0))) {
      assertThat(renamed(batch.quads()))
          .allMatch(quad -> quad.getSubject().equals(quad.getObject()))
          .extracting(quad -> quad.getSubject().getBlankNodeLabel().substring(1))
          .containsExactly(expected.split(" "));
    }
  }
}
