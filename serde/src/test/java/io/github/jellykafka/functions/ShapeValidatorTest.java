package io.github.jellykafka.functions;

import static io.github.jellykafka.functions.Trig.NS;
import static io.github.jellykafka.functions.Trig.batch;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jellykafka.codec.RdfBatch;
import java.time.Duration;
import java.util.stream.IntStream;
import org.apache.jena.graph.Graph;
import org.junit.jupiter.api.Test;

class ShapeValidatorTest {
  private static final ShapeValidator READINGS =
      new ShapeValidator(
          shape(
              """
              sh:property [ sh:path :temp ; sh:minCount 1 ; sh:datatype xsd:decimal ] ,
                [ sh:path :label ; sh:minCount 1 ; sh:severity sh:Warning ]
              """));

  @Test
  void warningsAreReportedButPass() {
    RdfBatch valid = batch(":a a :Reading ; :temp 1.5 .");
    assertThat(READINGS.test(valid)).isTrue();
    assertThat(READINGS.require(valid)).isSameAs(valid);
    assertThat(ask("ASK { [] sh:resultSeverity sh:Warning }", READINGS.report(valid))).isTrue();
  }

  @Test
  void theErrorHoldsTheReportAndNamedGraphsAreValidatedToo() {
    RdfBatch invalid = batch(":g { :a a :Reading } :h { :a :temp 'warm' }");
    assertThat(READINGS.test(invalid)).isFalse();
    assertThatThrownBy(() -> READINGS.require(invalid))
        .hasMessageContaining("Violations: 1")
        .hasMessageContaining("<%1$sa> at <%1$stemp> with \"warm\"".formatted(NS))
        .isInstanceOfSatisfying(
            ShapeViolationException.class,
            e ->
                assertThat(ask("ASK { [] sh:focusNode :a ; sh:value 'warm' }", e.report()))
                    .isTrue());
  }

  @Test
  void theMessageStaysShortHoweverMuchIsWrong() {
    assertThatThrownBy(() -> READINGS.require(readings(300)))
        .hasMessageContaining("Violations: 300")
        .satisfies(e -> assertThat(e.getMessage().lines()).hasSize(21));
  }

  @Test
  void sparqlConstraintsWork() {
    ShapeValidator validator =
        new ShapeValidator(constraint("SELECT $this { $this ?p ?v FILTER (?v > 9) }"));
    assertThat(validator.test(batch(":a a :Reading ; :n 9 ."))).isTrue();
    assertThat(validator.test(batch(":a a :Reading ; :n 10 ."))).isFalse();
  }

  @Test
  void anEndlessConstraintIsAnErrorAndNeverAPass() {
    String cross = "?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l FILTER (?c + ?f + ?i + ?l < 0)";
    for (String pattern : new String[] {cross, "FILTER EXISTS { " + cross + " }"}) {
      ShapeValidator endless =
          new ShapeValidator(constraint("SELECT $this { " + pattern + " }"), Duration.ofMillis(50));
      assertThatThrownBy(() -> endless.test(readings(300)))
          .isInstanceOf(FunctionException.class)
          .hasMessageContaining("time limit");
    }
  }

  @Test
  void shapesThatReachOutOrCheckNothingAreRefused() {
    assertRefused(constraint("SELECT $this { SERVICE <urn:example:e> { ?s ?p ?o } }"), "SERVICE");
    assertRefused(shape("sh:minCount 0 ; owl:imports <urn:example:more>"), "never loaded");
    assertRefused(batch(":a :b :c .").toGraph(), "No shape has a target");
    assertRefused(shape("sh:property [ sh:path :p ; sh:minCount 'x' ]"), "not valid SHACL");
  }

  private static void assertRefused(Graph shapes, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new ShapeValidator(shapes))
        .withMessageContaining(message);
  }

  private static Graph shape(String body) {
    return batch(":Shape a sh:NodeShape ; sh:targetClass :Reading ; " + body + " .").toGraph();
  }

  private static Graph constraint(String select) {
    return shape("sh:sparql [ sh:select '" + select + "' ]");
  }

  private static RdfBatch readings(int count) {
    return batch(
        IntStream.range(0, count)
            .mapToObj(i -> ":r" + i + " a :Reading ; :n " + i + " .")
            .collect(joining("\n")));
  }

  private static boolean ask(String query, RdfBatch batch) {
    return new AskFilter(Trig.PREFIXES + query).test(batch);
  }
}
