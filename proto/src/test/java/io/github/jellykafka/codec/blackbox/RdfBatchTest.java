package io.github.jellykafka.codec.blackbox;

import static io.github.jellykafka.codec.blackbox.Terms.batch;
import static io.github.jellykafka.codec.blackbox.Terms.iri;
import static io.github.jellykafka.codec.blackbox.Terms.quad;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordDecoder;
import io.github.jellykafka.codec.internal.records.RecordEncoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;
import org.junit.jupiter.api.Test;

class RdfBatchTest {
  @Test
  void equalDatasetsGiveEqualBytesHoweverTheyWereFilled() {
    RecordEncoder encoder = new RecordEncoder(JellyOptions.columns());
    Seeds.forEach(
        100,
        random -> {
          RdfBatch batch = new RandomRdf(random, JellyOptions.columns()).next(60);
          List<Quad> shuffled = new ArrayList<>(batch.quads());
          Collections.shuffle(shuffled, random);

          byte[] record = encoder.encode(RdfBatch.of(batch.toDataset()));

          assertThat(encoder.encode(RdfBatch.of(batch.withQuads(shuffled).toDataset())))
              .isEqualTo(record);
          RdfBatch read = new RecordDecoder().decode(record);
          assertThat(encoder.encode(RdfBatch.of(read.toDataset()))).isEqualTo(record);
          assertEquals(new HashSet<>(shuffled), new HashSet<>(read.quads()));
        });
  }

  @Test
  void theBytesDoNotDependOnWhichEqualTermsAreOneObject() {
    RecordEncoder encoder = new RecordEncoder(JellyOptions.columns());
    List<Supplier<Node>> terms =
        List.of(
            () -> iri("urn:x:a"),
            () -> NodeFactory.createBlankNode("b"),
            () -> NodeFactory.createLiteralString("c"),
            () -> NodeFactory.createTripleTerm(Terms.S, Terms.P, Terms.O));
    for (Supplier<Node> term : terms) {
      Quad quad = Terms.quad(Terms.S, Terms.P, term.get());
      assertThat(encoder.encode(batch(quad, quad)))
          .as("%s", quad)
          .isEqualTo(encoder.encode(batch(quad, Terms.quad(Terms.S, Terms.P, term.get()))));
    }
  }

  @Test
  void batchesAreEqualExactlyIfTheirBytesAreWhateverTheOrderOfTheirPrefixes() {
    RecordEncoder encoder = new RecordEncoder(JellyOptions.columns());
    Seeds.forEach(
        100,
        random -> {
          RdfBatch one = withShuffledPrefixes(random);
          RdfBatch other = withShuffledPrefixes(random);
          byte[] record = encoder.encode(one);
          assertEquals(Arrays.equals(record, encoder.encode(other)), one.equals(other));
          assertThat(new RecordDecoder().decode(record)).isEqualTo(one).hasSameHashCodeAs(one);
        });
  }

  /** Such a map iterates in another order in every JVM, and a key must not change partition. */
  @Test
  void thePrefixesOfAMapLiteralAreInTheOrderOfTheirNames() {
    Map<String, String> literal =
        Map.of("z", "urn:z", "rdf", "urn:r", "ex", "urn:e", "sosa", "urn:s", "owl", "urn:o");
    assertThat(RdfBatch.of(List.of(), literal).prefixes().keySet())
        .containsExactly("ex", "owl", "rdf", "sosa", "z");
  }

  private static RdfBatch withShuffledPrefixes(Random random) {
    List<String> names = Arrays.asList("a", "b", "c");
    Collections.shuffle(names, random);
    Map<String, String> prefixes = new LinkedHashMap<>();
    names.forEach(name -> prefixes.put(name, "urn:" + name));
    return RdfBatch.of(List.of(quad(Terms.S, Terms.P, Terms.O)), prefixes);
  }

  @Test
  void itsStatementsCannotBeChanged() {
    Quad quad = Terms.quad(Terms.S, Terms.P, Terms.O);
    List<Quad> quads = batch(quad).quads();
    Quad other = Terms.quad(Terms.O, Terms.P, Terms.S);
    for (Runnable change :
        List.<Runnable>of(
            () -> quads.set(0, other),
            () -> quads.replaceAll(it -> other),
            () -> quads.removeIf(it -> true),
            () -> quads.subList(0, 1).set(0, other),
            quads::clear)) {
      assertThatThrownBy(change::run).isInstanceOf(UnsupportedOperationException.class);
    }
    quads.toArray()[0] = other;
    quads.toArray(new Quad[0])[0] = other;
    assertThat(quads).containsExactly(quad);
  }

  @Test
  void noMarkerOfTheDefaultGraphIsWritten() {
    for (Node marker :
        Arrays.asList(null, Quad.defaultGraphNodeGenerated, iri(Quad.defaultGraphIRI.getURI()))) {
      RdfBatch batch = batch(Quad.create(marker, Terms.S, Terms.P, Terms.O));
      for (JellyOptions options : List.of(JellyOptions.columns(), JellyOptions.rows())) {
        assertThat(new String(new RecordEncoder(options).encode(batch), UTF_8))
            .doesNotContain("arq");
      }
      assertEquals(1, batch.toGraph().size());
    }
  }

  @Test
  void aGraphCannotHoldNamedGraphs() {
    RdfBatch batch = batch(Quad.create(Terms.O, Terms.S, Terms.P, Terms.O));
    assertThatThrownBy(batch::toGraph)
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining(Terms.O.getURI());
  }

  /** Jelly takes any text as a prefix's name, and Jena only XML names. */
  @Test
  void aPrefixThatJenaRejectsCostsNoStatement() {
    RdfBatch batch =
        RdfBatch.of(List.of(quad(Terms.S, Terms.P, Terms.O)), Map.of("1 a", "urn:a", "b", "urn:b"));
    assertEquals(1, batch.toGraph().size());
    assertEquals("urn:b", batch.toGraph().getPrefixMapping().getNsPrefixURI("b"));
    assertEquals(1, batch.toDataset().stream().count());
  }
}
