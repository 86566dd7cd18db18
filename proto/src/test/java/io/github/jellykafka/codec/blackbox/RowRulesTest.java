package io.github.jellykafka.codec.blackbox;

import static io.github.jellykafka.codec.blackbox.Terms.iri;
import static io.github.jellykafka.codec.blackbox.Terms.quad;
import static io.github.jellykafka.codec.blackbox.Terms.string;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.apache.jena.sparql.core.Quad;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The rules of the row layout, on frames that no writer of ours made. */
class RowRulesTest {
  private static final String NAME = " rows { name { value: 'a' } } ";
  private static final String S = " s_iri { name_id: 1 } ";
  private static final String P = " p_iri { name_id: 1 } ";
  private static final String O = " o_iri { name_id: 1 } ";
  private static final String TRIPLES = with("") + NAME;
  private static final String QUADS = with("physical_type: 2") + NAME;
  private static final String GRAPHS = with("physical_type: 3") + NAME;
  private static final String OPEN = " rows { graph_start { g_iri { name_id: 1 } } } ";
  private static final String CLOSE = " rows { graph_end {} } ";
  private static final String TRIPLE = triple(S + P + O);

  @TestFactory
  List<DynamicTest> options() {
    return List.of(
        Refusal.of("7 names", "name table's size is 7", with("max_name_table_size: 7")),
        Refusal.of("unknown logical type", "logical type", with("logical_type: 5")),
        Refusal.of("stream type", "stream type", with("stream_type: 1")),
        Refusal.of("RDF version", "RDF version", with("rdf_version: 1")),
        Refusal.of("options come second", "options", NAME + with("")),
        Refusal.of("options change", "options change", TRIPLES, with("max_name_table_size: 9")),
        Refusal.of("the name changes", "options change", TRIPLES + with("stream_name: 'b'")),
        Refusal.of(
            "rows turn to columns", "options change", TRIPLES, Frames.options(Frames.COLUMNS)),
        Refusal.of("columns among rows", "has columns", TRIPLES + "columns { row_count: 1 }"),
        Refusal.of("an empty row", "row is empty", TRIPLES + "rows {}"),
        Refusal.of(
            "a namespace in 1.0",
            "Jelly 1.0",
            with("version: 1") + NAME + "rows { namespace { value {} } }"),
        Refusal.of("a namespace without IRI", "no IRI", TRIPLES + "rows { namespace {} }"));
  }

  @TestFactory
  List<DynamicTest> tables() {
    return List.of(
        Refusal.of("name beyond", "name entry 9", TRIPLES + "rows { name { id: 9 } }"),
        Refusal.of("prefix beyond", "prefix entry 5", TRIPLES + "rows { prefix { id: 5 } }"),
        Refusal.of("datatype beyond", "datatype entry 5", TRIPLES + "rows { datatype { id: 5 } }"),
        Refusal.of(
            "id 0 follows the previous frame",
            "name entry 9",
            TRIPLES + "rows { name { id: 8 } }",
            NAME),
        Refusal.of(
            "prefixes off", "entry 1", with("max_prefix_table_size: 0") + "rows { prefix {} }"),
        Refusal.of(
            "datatypes off",
            "entry 1",
            with("max_datatype_table_size: 0") + "rows { datatype {} }"),
        Refusal.of("an entry after its use", "name id 1", with("") + TRIPLE + NAME),
        Refusal.of("name id 0 past the end", "name id 2", object("o_iri {}")),
        Refusal.of("unset prefix", "prefix id 1", object("o_iri { prefix_id: 1 name_id: 1 }")),
        Refusal.of("unset datatype", "datatype id 1", object("o_literal { datatype: 1 }")),
        Refusal.of("datatype id 0", "datatype id 0", object("o_literal { datatype: 0 }")));
  }

  @TestFactory
  List<DynamicTest> statements() {
    String quad = "rows { quad {" + S + P + O + "g_default_graph {} } }";
    return List.of(
        Refusal.of("no first subject", "no subject", TRIPLES + triple(P + O)),
        Refusal.of("no first predicate", "no predicate", TRIPLES + triple(S + O)),
        Refusal.of("no first object", "no object", TRIPLES + triple(S + P)),
        Refusal.of("no first graph", "no graph", QUADS + "rows { quad {" + S + P + O + "} }"),
        Refusal.of(
            "a repeat in a triple term",
            "lacks",
            with("rdf_star: true") + NAME + TRIPLE + triple("o_triple_term {" + S + P + "}")),
        Refusal.of("a quad in TRIPLES", "has a quad", TRIPLES + quad),
        Refusal.of("a quad in GRAPHS", "has a quad", GRAPHS + OPEN + quad),
        Refusal.of("a triple in QUADS", "has a triple", QUADS + TRIPLE),
        Refusal.of("a graph in TRIPLES", "start or end", TRIPLES + OPEN),
        Refusal.of("a graph's end in QUADS", "start or end", QUADS + CLOSE),
        Refusal.of("a triple before a graph", "outside", GRAPHS + TRIPLE),
        Refusal.of("a triple after a graph", "outside", GRAPHS + OPEN + CLOSE, TRIPLE),
        Refusal.of("nested graphs", "inside another", GRAPHS + OPEN, OPEN),
        Refusal.of("an end without a start", "none is open", GRAPHS + CLOSE),
        Refusal.of("a start without a graph", "does not name", GRAPHS + "rows { graph_start {} }"),
        Refusal.of("an empty tag", "empty", object("o_literal { langtag: '' }")),
        Refusal.of("a direction", "direction", object("o_literal { langtag: 'en' direction: 1 }")));
  }

  @Test
  void restatedOptionsResetNothing() throws IOException {
    assertThat(Frames.readText(TRIPLES + TRIPLE, with("") + triple(O)).quads())
        .hasSize(2)
        .containsOnly(quad(iri("a"), iri("a"), iri("a")));
  }

  @Test
  void graphsMayBeEmptyRecurAndSpanFrames() throws IOException {
    assertThat(Frames.readText(GRAPHS + OPEN + CLOSE + OPEN + TRIPLE, triple("") + CLOSE).quads())
        .hasSize(2)
        .containsOnly(Quad.create(iri("a"), iri("a"), iri("a"), iri("a")));
  }

  @Test
  void aRepeatedTermOutlivesItsEntry() throws IOException {
    String overwrite = "rows { name { id: 1 value: 'b' } }";
    assertThat(Frames.readText(TRIPLES + TRIPLE + overwrite + triple(O)).quads())
        .endsWith(quad(iri("a"), iri("a"), iri("b")));
  }

  /** Writers must announce both, but nothing is in doubt when one does not. */
  @Test
  void unannouncedTripleTermsAndGeneralizedStatementsAreRead() throws IOException {
    String statement = triple("s_literal { lex: 'v' }" + P + "o_triple_term {" + S + P + O + "}");
    assertThat(Frames.readText(TRIPLES + statement).quads())
        .containsExactly(quad(string("v"), iri("a"), Terms.triple(iri("a"), iri("a"), iri("a"))));
  }

  private static String with(String option) {
    return Frames.options(Frames.ROWS + " " + option);
  }

  private static String triple(String terms) {
    return " rows { triple {" + terms + "} } ";
  }

  private static String object(String term) {
    return TRIPLES + triple(S + P + term);
  }
}
