package io.github.jellykafka.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.jellykafka.codec.RdfBatch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.apache.jena.riot.Lang;
import org.apache.jena.sparql.core.Quad;
import org.junit.jupiter.api.Test;

/** The comparison judges every other test, so it is itself judged. */
class RdfTest {

  @Test
  void agreesWithJenaOnSmallRandomGraphs() {
    Random random = new Random(1);
    int isomorphic = 0;
    for (int i = 0; i < 1000; i++) {
      List<Quad> left = randomGraph(random);
      List<Quad> right = randomGraph(random);
      boolean ours = catchThrowable(() -> Rdf.assertIsomorphic(left, right)) == null;
      assertThat(ours)
          .as("%s and %s", left, right)
          .isEqualTo(RdfBatch.of(left).toGraph().isIsomorphicWith(RdfBatch.of(right).toGraph()));
      isomorphic += ours ? 1 : 0;
    }
    assertThat(isomorphic).isBetween(10, 990);
  }

  @Test
  void tellsApartGraphsWhoseNodesAllLookAlike() {
    String hub = "_:h <a:q> _:a, _:b, _:c, _:d, _:e, _:f .";
    String ring = hub + ring("a", "b", "c", "d", "e", "f");
    String triangles = hub + ring("a", "b", "c") + ring("d", "e", "f");

    Rdf.assertIsomorphic(trig(ring), trig(hub + ring("f", "a", "d", "b", "e", "c")));
    assertThatThrownBy(() -> Rdf.assertIsomorphic(trig(ring), trig(triangles)))
        .hasMessageContaining("blank nodes differ");
  }

  @Test
  void followsBlankNodesIntoGraphNamesAndTripleTerms() {
    String text = "_:g { _:a <a:p> <<( _:g <a:p> _:a )>> }";

    Rdf.assertIsomorphic(trig(text), trig(text));
    assertThatThrownBy(() -> Rdf.assertIsomorphic(trig(text), trig(text.replace("( _:g", "( _:x"))))
        .isInstanceOf(AssertionError.class);
  }

  @Test
  void comparesLiteralsByTheirText() {
    assertThatThrownBy(
            () -> Rdf.assertIsomorphic(trig("<a:s> <a:p> 1 ."), trig("<a:s> <a:p> 01 .")))
        .hasMessageContaining("Missing: 1");
  }

  @Test
  void matchesManyEqualGroups() {
    String text = "<a:s> <a:p> [ <a:q> (1 1 1) ] .".repeat(5_000);
    List<Quad> shuffled = new ArrayList<>(trig(text));
    Collections.shuffle(shuffled, new Random(2));

    Rdf.assertIsomorphic(trig(text), shuffled);
    assertThatThrownBy(() -> Rdf.assertIsomorphic(trig(text), shuffled.subList(1, shuffled.size())))
        .isInstanceOf(AssertionError.class);
  }

  private static List<Quad> randomGraph(Random random) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < 4; i++) {
      text.append("_:n%d <a:p> _:n%d .".formatted(random.nextInt(3), random.nextInt(3)));
    }
    return trig(text.toString());
  }

  private static String ring(String... labels) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < labels.length; i++) {
      text.append("_:%s <a:p> _:%s .".formatted(labels[i], labels[(i + 1) % labels.length]));
    }
    return text.toString();
  }

  private static List<Quad> trig(String text) {
    return Rdf.parse(text.replace(" .", " .\n"), Lang.TRIG);
  }
}
