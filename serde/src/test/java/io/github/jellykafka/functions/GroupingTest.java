package io.github.jellykafka.functions;

import static io.github.jellykafka.functions.Trig.NS;
import static io.github.jellykafka.functions.Trig.batch;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.functions.Grouping.Part;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.Quad;
import org.junit.jupiter.api.Test;

class GroupingTest {
  @Test
  void theSubjectKeyPrefersAnIri() {
    assertThat(Grouping.SUBJECT.keyOf(batch("_:r :v 1 . :a :r _:r . :b :p 1 .")))
        .isEqualTo(NS + "a");
    assertThat(Grouping.SUBJECT.keyOf(batch("_:r :v 1 ."))).isEqualTo("_:r");
    assertThat(Grouping.SUBJECT.keyOf(batch(""))).isNull();
  }

  @Test
  void theGraphKeyNeedsOneGraph() {
    assertThat(Grouping.GRAPH.keyOf(batch(":g { :a :p 1, 2 }"))).isEqualTo(NS + "g");
    assertThat(Grouping.GRAPH.keyOf(batch(":a :p 1 ."))).isEqualTo("default");
    assertThatThrownBy(() -> Grouping.GRAPH.keyOf(batch(":a :p 1 . :g { :a :p 1 }")))
        .isInstanceOf(FunctionException.class)
        .hasMessageContaining("the default graph and <" + NS + "g>");
  }

  @Test
  void blankNodesGoWithTheSubjectThatRefersToThem() {
    RdfBatch input = batch("_:y :v 1 . :a :r _:x . :b :p 2 . _:x :r _:y . _:z :v 3 . :a :p 4 .");
    assertThat(Grouping.SUBJECT.split(input))
        .containsExactly(
            new Part(NS + "a", batch("_:y :v 1 . :a :r _:x . _:x :r _:y . :a :p 4 .")),
            new Part(NS + "b", batch(":b :p 2 .")),
            new Part("_:z", batch("_:z :v 3 .")));
  }

  @Test
  void splittingByGraphGathersEachGraph() {
    assertThat(Grouping.GRAPH.split(batch(":g { :a :p 1 } :a :p 2 . :g { :a :p 3 }")))
        .containsExactly(
            new Part(NS + "g", batch(":g { :a :p 1, 3 }")),
            new Part("default", batch(":a :p 2 .")));
  }

  @Test
  void anySplitHasEachStatementOnceAndEachSubjectInOnePart() {
    Random random = new Random(1);
    for (int round = 0; round < 200; round++) {
      StringBuilder trig = new StringBuilder();
      for (int i = random.nextInt(20); i > 0; i--) {
        trig.append(":g%d { %s :p %s }".formatted(random.nextInt(3), node(random), node(random)));
      }
      RdfBatch input = batch(trig.toString());
      for (Grouping grouping : Grouping.values()) {
        assertThat(grouping.split(input).stream().flatMap(part -> part.batch().quads().stream()))
            .containsExactlyInAnyOrderElementsOf(input.quads());
      }
      List<Node> subjects =
          Grouping.SUBJECT.split(input).stream()
              .flatMap(part -> part.batch().quads().stream().map(Quad::getSubject).distinct())
              .toList();
      assertThat(subjects).doesNotHaveDuplicates();
    }
  }

  @Test
  void aGraphIsSetForAllStatementsOrOnlyForTheDefaultGraph() {
    RdfBatch input = batch(":a :p 1 . :old { :a :p 2 }");
    GraphSetter setter = GraphSetter.named(NS + "new");
    assertThat(setter.apply(input)).isEqualTo(batch(":new { :a :p 1, 2 }"));
    assertThat(setter.keepingNamedGraphs().apply(input))
        .isEqualTo(batch(":new { :a :p 1 } :old { :a :p 2 }"));
    assertThat(GraphSetter.defaultGraph().apply(input)).isEqualTo(batch(":a :p 1, 2 ."));
    assertThatIllegalArgumentException().isThrownBy(() -> GraphSetter.named("new"));
  }

  @Test
  void aValueCannotChangeTheShapeOfATemplate() {
    Map<String, String> values = Map.of("id", "a b/ü*~$1>", "iri", "urn:x:1", "none", "");
    assertThat(new IriTemplate(NS + "{id}").expand(values::get))
        .isEqualTo(NS + "a%20b%2F%C3%BC%2A~%241%3E");
    assertThat(new IriTemplate("{+iri}#g").expand(values::get)).isEqualTo("urn:x:1#g");
    assertThatThrownBy(() -> new IriTemplate(NS + "{+id}").expand(values::get))
        .hasMessageContaining("not an absolute IRI");
    assertThatThrownBy(() -> new IriTemplate(NS + "{none}").expand(values::get))
        .hasMessageContaining("no value for {none}");
    assertThatIllegalArgumentException().isThrownBy(() -> new IriTemplate("{id}"));
    assertThatIllegalArgumentException().isThrownBy(() -> new IriTemplate(NS + "{id"));
  }

  private static String node(Random random) {
    return (random.nextInt(4) == 0 ? ":n" : "_:n") + random.nextInt(6);
  }
}
