package io.github.jellykafka.codec.blackbox;

import static io.github.jellykafka.codec.blackbox.Terms.iri;
import static io.github.jellykafka.codec.blackbox.Terms.quad;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordDecoder;
import java.io.IOException;
import java.util.List;
import org.apache.jena.vocabulary.RDF;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The rules of the column layout, on frames that no writer of ours made. */
class ColumnRulesTest {
  private static final String START = Frames.options(Frames.COLUMNS);
  private static final String ENTRIES =
      " names { values: ['a', 'b', 'c'] } prefixes { values: 'x:' } datatypes { values: 'x:t' } ";
  private static final String S = " subjects { name_ids: 1 } ";
  private static final String P = " predicates { name_ids: 2 } ";
  private static final String O = " objects { name_ids: 3 } ";
  private static final String TRIPLE_TERM = "triple_terms { s_iri {} p_iri {} o_iri {} }";
  private static final String DIRECTED =
      "lex_values: 'v' literal_kinds: 2 langtags: 'en' langtag_directions: ";

  @TestFactory
  List<DynamicTest> options() {
    return List.of(
        Refusal.of("version 0", "version tag 0", with("version: 0")),
        Refusal.of("version 4", "version tag 4", with("version: 4")),
        Refusal.of("no physical type", "physical type 0", with("physical_type: 0")),
        Refusal.of("unknown physical type", "physical type 4", with("physical_type: 4")),
        Refusal.of("GRAPHS", "GRAPHS", with("physical_type: 3")),
        Refusal.of("unknown stream type", "stream type 2", with("stream_type: 2")),
        Refusal.of("unknown RDF version", "RDF version", with("rdf_version: 4")),
        Refusal.of("generalized", "generalized", with("generalized_statements: true")),
        Refusal.of("RDF-star", "RDF-star", with("rdf_star: true")),
        Refusal.of("logical type", "logical type", with("logical_type: 2")),
        Refusal.of("127 names", "name table's size is 127", with("max_name_table_size: 127")),
        Refusal.of("no options", "options", "", batch(1, S + P + O)),
        Refusal.of("options twice", "besides its options", START + START),
        Refusal.of("a row after options", "besides its options", START + "rows { name {} }"),
        Refusal.of("a row in a later frame", "not its options", START, "rows { name {} }"),
        Refusal.of("physical type changes", "changes", START, with("physical_type: 1")),
        Refusal.of("stream type changes", "changes", START, with("stream_type: 1")),
        Refusal.of("version changes", "changes", START, with("version: 2")));
  }

  @TestFactory
  List<DynamicTest> tables() {
    String bare = "columns { row_count: 1" + S + P + O + "}";
    return List.of(
        Refusal.of("entry without values", "no values", START + "columns { names { id: 1 } }"),
        Refusal.of(
            "name beyond the table",
            "name entry 129",
            START + "columns { names { id: 128 values: ['a', 'b'] } }"),
        Refusal.of(
            "id 0 follows the previous frame",
            "prefix entry 5",
            START + "columns { prefixes { id: 4 values: 'a' } }",
            "columns { prefixes { values: 'b' } }"),
        Refusal.of(
            "prefix table off", "prefix entry 1", with("max_prefix_table_size: 0") + batch(0, "")),
        Refusal.of(
            "datatype table off",
            "datatype entry 1",
            with("max_datatype_table_size: 0") + batch(0, "")),
        Refusal.of("restated options empty the tables", "id 1", START + batch(0, ""), START + bare),
        Refusal.of(
            "a gap in the table",
            "name id 2",
            START + "columns { names { values: 'a' } names { id: 3 values: 'c' } }",
            bare),
        Refusal.of("unset name", "name id 4", object("name_ids: 4")),
        Refusal.of("name id 2^32 - 1", "name id 4294967295", object("name_ids: 4294967295")),
        Refusal.of("name id 0 past the end", "name id 4", objects(2, "name_ids: [3, 0]")),
        Refusal.of("unset prefix", "prefix id 2", object("name_ids: 1 prefix_ids: 2")),
        Refusal.of("unset datatype", "datatype id 2", object("lex_values: '' literal_kinds: 3")),
        Refusal.of(
            "namespace without IRI", "no IRI", START + batch(0, "namespaces { name: 'a' }")));
  }

  @TestFactory
  List<DynamicTest> columns() {
    String mixed = "name_ids: 1 bnodes: 'b' ";
    return List.of(
        position("literal subject", "subjects { lex_values: 'v' }" + P + O),
        position("triple term subject", "subjects {" + TRIPLE_TERM + "}" + P + O),
        position("blank predicate", S + "predicates { bnodes: 'b' }" + O),
        position("literal predicate", S + "predicates { lex_values: 'v' }" + O),
        position("triple term predicate", S + "predicates {" + TRIPLE_TERM + "}" + O),
        position("literal graph", S + P + O + "graphs { lex_values: 'v' }"),
        position("triple term graph", S + P + O + "graphs {" + TRIPLE_TERM + "}"),
        Refusal.of(
            "graphs in TRIPLES",
            "graph column",
            with("physical_type: 1") + batch(1, S + P + O + "graphs {}")),
        Refusal.of("no subjects", "subject column leaves", START + batch(1, P + O)),
        Refusal.of("no predicates", "predicate column leaves", START + batch(1, S + O)),
        Refusal.of("too few objects", "object column leaves", objects(2, "name_ids: 1")),
        Refusal.of("unbound object", "column leaves", objects(2, "name_ids: 1 layouts: 16")),
        Refusal.of("too many values", "more values", object("name_ids: [1, 2]")),
        Refusal.of("no kinds", "kinds do not match", objects(2, mixed)),
        Refusal.of("long kinds", "kinds do not match", objects(2, mixed + "kinds: '\\x08\\0'")),
        Refusal.of("spare bits", "spare bits", objects(2, mixed + "kinds: '\\x48'")),
        Refusal.of("kinds overdraw", "more values than", objects(2, mixed + "kinds: '\\x0a'")),
        Refusal.of("kinds ask an empty list", "more values", objects(2, mixed + "kinds: '\\x0c'")),
        Refusal.of("skip too far", "layouts need", objects(3, "name_ids: 1 layouts: 80")),
        Refusal.of("run without value", "layouts need", objects(3, "name_ids: 1 layouts: 32")),
        Refusal.of("no extension", "extension", objects(17, "name_ids: 1 layouts: 15")),
        Refusal.of("run too long", "more cells", objects(2, "name_ids: 1 layouts: 1")),
        Refusal.of(
            "extension overflows",
            "more cells",
            objects(16, "name_ids: 1 layouts: [15, 4294967295]")),
        Refusal.of(
            "2 prefix ids for 3", "prefix ids", objects(3, "name_ids: [1,1,1] prefix_ids: [1,1]")),
        Refusal.of(
            "2 literal kinds for 1",
            "literal kinds",
            object("lex_values: '' literal_kinds: [0,0]")),
        Refusal.of("row count 2^27", "declares 134217728", START + batch(1 << 27, "")),
        Refusal.of("lengths in FLAT", "FLAT", START + batch(1, S + P + O + "message_lengths: 1")),
        Refusal.of(
            "lengths exceed the rows",
            "add up",
            with("stream_type: 1") + batch(1, S + P + O + "message_lengths: [1, 1]")));
  }

  @TestFactory
  List<DynamicTest> terms() {
    String nested = "triple_terms { s_iri {} p_iri {} o_literal { %s } }";
    String typed =
        "datatypes { values: '%s' }" + S + P + "objects { lex_values: '' literal_kinds: 3 }";
    String directed = batch(1, S + P + "objects {" + DIRECTED + "1 }");
    String quoted = batch(1, S + P + "objects {" + TRIPLE_TERM + "}");
    return List.of(
        Refusal.of("missing tag", "language tag 1", object("lex_values: '' literal_kinds: 2")),
        Refusal.of("empty tag", "empty", object("lex_values: '' literal_kinds: 2 langtags: ''")),
        Refusal.of("2 directions for 1", "directions do not match", object(DIRECTED + "[1, 1]")),
        Refusal.of("unknown direction", "direction 3", object(DIRECTED + "3")),
        Refusal.of("direction alone", "no language", object(nested.formatted("direction: 1"))),
        Refusal.of("datatype id 0", "datatype id 0", object(nested.formatted("datatype: 0"))),
        Refusal.of("langString", "no language", START + batch(1, typed.formatted(RDF.langString))),
        Refusal.of(
            "dirLangString", "no language", START + batch(1, typed.formatted(RDF.dirLangString))),
        Refusal.of("no subject", "lacks", object("triple_terms { p_iri {} o_iri {} }")),
        Refusal.of("no predicate", "lacks", object("triple_terms { s_iri {} o_iri {} }")),
        Refusal.of("no object", "lacks", object("triple_terms { s_iri {} p_iri {} }")),
        Refusal.of("direction in RDF 1.1", "base direction", with("rdf_version: 1") + directed),
        Refusal.of("triple term in RDF 1.1", "triple term", with("rdf_version: 1") + quoted),
        Refusal.of("triple term in RDF 1.2 Basic", "triple term", with("rdf_version: 2") + quoted));
  }

  @Test
  void theSpecificationsExampleOfLayouts() throws IOException {
    assertThat(Frames.readText(objects(6, "name_ids: [0, 0, 0] layouts: [0, 33]")).quads())
        .extracting(quad -> quad.getObject().getURI())
        .containsExactly("a", "a", "b", "c", "c", "c");
  }

  @Test
  void tablesPersistAndEntriesOverwrite() throws IOException {
    String later = "columns { row_count: 1 names { id: 3 values: 'C' }" + S + P + O + "}";
    String last =
        "columns { row_count: 1 names { values: 'd' }" + S + P + "objects { name_ids: 4 }}";

    assertThat(Frames.readText(object("name_ids: 3"), "", later, last).quads())
        .extracting(quad -> quad.getObject().getURI())
        .containsExactly("c", "C", "d");
  }

  @Test
  void emptyFramesAndUnknownMetadataChangeNothing() throws IOException {
    String metadata = "metadata { key: 'jkx' value: '\\x03' } metadata { key: '' value: '' }";

    RdfBatch read = Frames.readText("", metadata, "columns {}", object("name_ids: 3") + metadata);

    assertThat(read.quads()).containsExactly(quad(iri("a"), iri("b"), iri("c")));
    assertThat(Frames.read(new byte[0])).isEmpty();
    assertThat(new RecordDecoder().decode(new byte[0]).quads()).isEmpty();
  }

  @Test
  void aLanguageTagThatWouldTurnIntoADirectionIsRefused() {
    String frame = object("lex_values: '' literal_kinds: 2 langtags: 'en--ltr'");
    Frames.assertRefused(() -> Frames.readText(frame), "malformed");
  }

  private static DynamicTest position(String rule, String columns) {
    return Refusal.of(rule, "column holds", START + batch(1, columns));
  }

  private static String with(String option) {
    return Frames.options(Frames.COLUMNS + " " + option);
  }

  private static String batch(int rows, String columns) {
    return "columns { row_count: " + rows + ENTRIES + columns + "}";
  }

  private static String object(String column) {
    return START + batch(1, S + P + "objects {" + column + "}");
  }

  /** A frame of two or more statements, whose subjects and predicates are sound. */
  private static String objects(int rows, String column) {
    String run = rows < 17 ? "layouts: " + (rows - 2) : "layouts: [15, " + (rows - 17) + "]";
    return START
        + batch(
            rows,
            "subjects { name_ids: 1 %s } predicates { name_ids: 2 %s } objects { %s }"
                .formatted(run, run, column));
  }
}
