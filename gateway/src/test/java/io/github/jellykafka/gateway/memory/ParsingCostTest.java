package io.github.jellykafka.gateway.memory;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.codec.FrameDecoder;
import io.github.jellykafka.codec.FrameEncoder;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordEncoder;
import io.github.jellykafka.rdf.RdfInput;
import io.github.jellykafka.rdf.RdfOutput;
import io.github.jellykafka.rdf.RdfSyntax;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever else parsing takes, the cost must cover what it builds. */
class ParsingCostTest {
  private static final int MAX_BYTES = 1 << 20;

  /** L stands for a long text. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'@vocab':'urn:L','a':'urn:a/'}",
        "{'a':'urn:L/'}",
        "{'a':{'@id':'urn:L/','@prefix':true}}",
        "{'a':'b:L/','b':'c:L/','c':'d:L/','d':'urn:L/'}",
        "[{'a':'urn:L/'},{'b':'a:L/'},{'a':'b:L/'},{'b':'a:L/'},{'a':'b:L/'},{'b':'a:L/'},{'a':'b:L/'}]",
        "[{'@vocab':'urn:L'},{'@vocab':'L'},{'@vocab':'L'},{'@vocab':'L'},{'a':'urn:a/'}]"
      })
  void contextsAreFollowed(String context) {
    String keys =
        IntStream.range(0, 50)
            .mapToObj(n -> "'a:%d':1,'k%d':1".formatted(n, n))
            .collect(joining(","));
    String document =
        ("{" + keys + ",'@context':" + context + "}")
            .replace('\'', '"')
            .replace("L", "x".repeat(20_000));
    long built = iriCharacters(RdfInput.of(RdfSyntax.JSONLD).read(document));
    assertThat(built).isGreaterThan(1_000_000);
    for (byte[] bytes :
        List.of(
            document.getBytes(UTF_8),
            ("\uFEFF" + document).getBytes(UTF_8),
            document.getBytes(UTF_16))) {
      assertThat(ParsingCost.needed(RdfSyntax.JSONLD, bytes, MAX_BYTES)).isGreaterThan(built);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5})
  void jellyIsCountedInEitherLayoutAndFraming(int seed) {
    Random random = new Random(seed);
    RdfBatch batch =
        RdfInput.of(RdfSyntax.TURTLE)
            .read(
                Stream.generate(
                        () ->
                            "<urn:%s/%d> <urn:p> <<( _:b <urn:p> <urn:o:%d> )>> ."
                                .formatted(
                                    "x".repeat(50 * seed), random.nextInt(), random.nextInt(9)))
                    .limit(500)
                    .collect(joining()));
    for (byte[] document :
        List.of(
            new RecordEncoder(JellyOptions.columns()).encode(batch),
            new RecordEncoder(JellyOptions.rows()).encode(batch),
            RdfOutput.toBytes(RdfSyntax.JELLY, batch))) {
      long built = RdfInput.of(RdfSyntax.JELLY).read(document).byteSize();
      assertThat(ParsingCost.needed(RdfSyntax.JELLY, document, MAX_BYTES))
          .isBetween(built, 30 * built);
    }
  }

  @Test
  void aTinyFrameCostsTheTableEntriesThatItUses() {
    RdfBatch batch =
        RdfInput.of(RdfSyntax.TURTLE)
            .read("<urn:s> <urn:p> <urn:%s> .".formatted("x".repeat(99_999)));
    FrameEncoder encoder = new FrameEncoder(JellyOptions.rows());
    FrameDecoder decoder = new FrameDecoder("");
    JellyCost cost = new JellyCost();
    int bytes = 0;
    for (int n = 0; n < 3; n++) {
      for (byte[] frame : encoder.encode(batch)) {
        assertThat(cost.ofFrame(frame)).isGreaterThan(decoder.decode(frame).byteSize());
        bytes += frame.length;
      }
    }
    assertThat(bytes).as("only the first frame has the entry").isLessThan(101_000);
  }

  @Test
  void damagedInputIsLeftToTheParser() {
    Random random = new Random(1);
    RdfBatch batch =
        RdfInput.of(RdfSyntax.TURTLE).read("<urn:s> <http://example.org/p> 1, 'a'@en, [] .");
    for (RdfSyntax syntax : List.of(RdfSyntax.JELLY, RdfSyntax.JSONLD, RdfSyntax.RDFXML)) {
      byte[] whole = RdfOutput.toBytes(syntax, batch);
      for (int n = 0; n < 500; n++) {
        byte[] damaged = whole.clone();
        damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
        assertThat(ParsingCost.needed(syntax, damaged, MAX_BYTES)).isBetween(0L, 16L << 20);
      }
    }
  }

  private static long iriCharacters(RdfBatch batch) {
    return batch.quads().stream()
        .flatMap(quad -> Stream.of(quad.getSubject(), quad.getPredicate(), quad.getObject()))
        .filter(Node::isURI)
        .distinct()
        .mapToLong(iri -> iri.getURI().length())
        .sum();
  }
}
