package io.github.jellykafka.functions;

import static io.github.jellykafka.functions.Trig.PREFIXES;
import static io.github.jellykafka.functions.Trig.batch;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jellykafka.codec.RdfBatch;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.Quad;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QueriesTest {
  private static final RdfBatch LARGE =
      batch(IntStream.range(0, 1001).mapToObj(i -> ":s :p " + i + " .").collect(joining("\n")));

  @Test
  void askSeesTheRecordAsItsDataset() {
    AskFilter hot = new AskFilter(PREFIXES + "ASK { ?s :temp ?t FILTER (?t > 30) }");
    assertThat(hot.test(batch(":a :temp 31.5 ."))).isTrue();
    assertThat(hot.test(batch(":a :temp 29 ."))).isFalse();
    assertThat(hot.test(batch(":g { :a :temp 31.5 }"))).isFalse();
    assertThat(new AskFilter("ASK { GRAPH ?g { ?s ?p ?o } }").test(batch(":g { :a :b 1 }")))
        .isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ASK FROM <urn:example:data> { ?s ?p ?o }",
        "ASK from named <urn:example:data> { ?s ?p ?o }",
        "ASK { SERVICE <urn:example:endpoint> { ?s ?p ?o } }",
        "ASK { ?s ?p ?o FILTER NOT EXISTS { service silent ?o { ?s ?p ?x } } }",
        "ASK { { SELECT ?s { ?s ?p ?o } ORDER BY (EXISTS { SERVICE ?o { ?a ?b ?c } }) } }"
      })
  void aQueryThatReachesOutsideItsRecordIsRefusedWhenItIsMade(String query) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new AskFilter(query))
        .withMessageContaining("sees only its record")
        .withMessageContaining("line 1");
  }

  @Test
  void serviceAndFromAreOrdinaryWordsInNamesTextAndComments() {
    AskFilter filter =
        new AskFilter(PREFIXES + "ASK { ?service :from 'SERVICE' } # FROM <urn:example:data>");
    assertThat(filter.test(batch(":a :from 'SERVICE' ."))).isTrue();
  }

  @Test
  void aBadQueryIsRefusedWithItsCause() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new AskFilter("ASK {\n ?s ?p }"))
        .withMessageContaining("line 2");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new AskFilter("SELECT * { ?s ?p ?o }"))
        .withMessageContaining("must be ASK");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Construct("CONSTRUCT { ?s <rel> ?o } { ?s ?p ?o }"))
        .withMessageContaining("relative IRI");
  }

  @Test
  void aQueryFileWithAByteOrderMarkAndCrlfWorks() {
    assertThat(new AskFilter("\uFEFF# note\r\nASK {\r\n?s ?p ?o }\r\n").test(LARGE)).isTrue();
  }

  @Test
  void relativeIrisNeedABase() {
    String query = "CONSTRUCT { ?s ?p ?iri } { ?s ?p ?o BIND (IRI(?o) AS ?iri) }";
    RdfBatch input = batch(":s :p 'o' .");
    assertThatThrownBy(() -> new Construct(query).apply(input))
        .isInstanceOf(FunctionException.class)
        .hasMessageContaining("relative IRI <o>");
    assertThat(new Construct("BASE <" + Trig.NS + "> " + query).apply(input))
        .isEqualTo(batch(":s :p :o ."));
  }

  @Test
  void predicatesOfJenasPropertyFunctionsMeanThemselves() {
    AskFilter filter = new AskFilter(PREFIXES + "ASK { :bag rdfs:member ?x }");
    assertThat(filter.test(batch(":bag rdfs:member :a ."))).isTrue();
    assertThat(filter.test(batch(":bag a rdf:Bag ; rdf:_1 :a ."))).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ASK { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l FILTER (?c + ?f + ?i + ?l < 0) }",
        "ASK { FILTER NOT EXISTS { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l"
            + " FILTER (?c + ?f + ?i + ?l < 0) } }"
      })
  void anEndlessQueryIsAnErrorAndNeverAnAnswer(String query) {
    AskFilter endless = new AskFilter(query, Duration.ofMillis(50));
    assertThatThrownBy(() -> endless.test(LARGE))
        .isInstanceOf(FunctionException.class)
        .hasMessageContaining("time limit of 50 ms");
  }

  @Test
  void resultsAreLimited() {
    Select cross = new Select("SELECT ?x { ?a ?b ?c . ?d ?e ?f }", Duration.ofMinutes(5));
    assertThatThrownBy(() -> cross.apply(LARGE)).hasMessageContaining("limit of 1000000 results");
  }

  @Test
  void constructKeepsPrefixesBlankNodesAndExactLiterals() {
    Construct rename = new Construct(PREFIXES + "CONSTRUCT { ?s :new ?o } { ?s :old ?o }");
    RdfBatch result = rename.apply(batch("_:b :old 01, 1, 'x'@en--rtl, <<( _:b :p 1 )>> ; :x 2 ."));
    assertThat(result.prefixes()).isEqualTo(Map.of("ex", Trig.NS));
    assertThat(result.quads())
        .containsExactlyInAnyOrderElementsOf(
            batch("_:b :new 01, 1, 'x'@en--rtl, <<( _:b :p 1 )>> .").quads());
  }

  @Test
  void constructWritesGraphsAndLeavesOutWhatIsNoStatement() {
    Construct construct =
        new Construct(
            PREFIXES
                + "CONSTRUCT { GRAPH :g { ?s :p ?o } :all :seen true . ?o :p ?s . ?s :q ?unbound }"
                + " { ?s :p ?o }");
    assertThat(construct.apply(batch(":a :p 1 . :b :p 2 .")).quads())
        .containsExactlyInAnyOrderElementsOf(
            batch(":all :seen true . :g { :a :p 1 . :b :p 2 }").quads());
  }

  @Test
  void recordLocalBlankNodesCanStillBeAnchoredAfterAConstruct() {
    Construct copy = new Construct("CONSTRUCT WHERE { ?s ?p ?o }");
    RdfBatch first = copy.apply(batch("_:oneb :p 1 .").withLocalScope("one"));
    RdfBatch again = copy.apply(batch("_:twob :p 1 .").withLocalScope("two"));
    assertThat(first.anchoredAt("t", 0, 7)).isEqualTo(again.anchoredAt("t", 0, 7));
  }

  @Test
  void newBlankNodesAreFreshUnlessScopedAndNeverMeetOldOnes() {
    Construct wrap = new Construct(PREFIXES + "CONSTRUCT { [] :about ?s } { ?s ?p ?o }");
    RdfBatch input = batch(":a :p 1 .");
    assertThat(wrap.apply(input)).isNotEqualTo(wrap.apply(input));
    RdfBatch once = wrap.apply(input, () -> "scope");
    assertThat(once).isEqualTo(wrap.apply(input, () -> "scope"));
    Quad twice = wrap.apply(once, () -> "scope").quads().get(0);
    assertThat(twice.getObject()).isEqualTo(once.quads().get(0).getSubject());
    assertThat(twice.getSubject()).isNotEqualTo(twice.getObject());
  }

  @Test
  void selectGivesRowsWithoutUnboundVariables() {
    Select select =
        new Select(PREFIXES + "SELECT * { ?s :p ?o OPTIONAL { ?s :q ?q } } ORDER BY ?o");
    List<Map<String, Node>> rows = select.apply(batch(":b :p 2 . :a :p 1 ; :q 'x' ."));
    assertThat(select.variables()).containsExactly("s", "o", "q");
    assertThat(rows.stream().map(row -> row.values().stream().map(Terms::text).toList()))
        .containsExactly(List.of(Trig.NS + "a", "1", "x"), List.of(Trig.NS + "b", "2"));
  }

  @Test
  void threadsShareAQuery() {
    Select sum =
        new Select(
            PREFIXES
                + "SELECT (SUM(xsd:integer(?o)) AS ?n) { ?s ?p ?o FILTER REGEX(?o, '^[0-9]') }");
    IntStream.range(0, 400)
        .parallel()
        .forEach(
            i ->
                assertThat(
                        Terms.text(sum.apply(batch(":a :p '" + i + "', '1000' .")).get(0).get("n")))
                    .isEqualTo(String.valueOf(i + 1000)));
  }
}
