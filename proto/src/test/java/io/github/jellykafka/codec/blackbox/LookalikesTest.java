package io.github.jellykafka.codec.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordDecoder;
import io.github.jellykafka.codec.internal.records.RecordEncoder;
import io.github.jellykafka.codec.internal.tables.SharedTables;
import io.github.jellykafka.codec.internal.tables.StoredTables;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.jena.datatypes.BaseDatatype;
import org.apache.jena.datatypes.xsd.XSDDatatype;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;
import org.junit.jupiter.api.Test;

/** Terms that the codec's caches could take for one another. */
class LookalikesTest {
  private final RecordEncoder encoder = new RecordEncoder(JellyOptions.columns());
  private final RecordDecoder decoder = new RecordDecoder();
  private final Random random = new Random(11);

  @Test
  void literalsThatDifferInOneByteOrOnlyInTheirKind() {
    List<Node> literals = new ArrayList<>();
    for (int length : new int[] {0, 7, 8, 30, 31, 32, 33, 100, 2047, 2048}) {
      String digits = "1".repeat(length);
      for (String text : List.of(digits + "1", "2" + digits, digits + "2", digits + "\0")) {
        literals.add(NodeFactory.createLiteralString(text));
        literals.add(NodeFactory.createLiteralLang(text, "en"));
        literals.add(NodeFactory.createLiteralDT(text, XSDDatatype.XSDinteger));
        literals.add(NodeFactory.createLiteralDT(text, new BaseDatatype("urn:x:type")));
      }
    }
    assertSurviveInAnyOrder(literals, 20);
  }

  @Test
  void moreDatatypesThanTheWriterRemembersUnderIdsThatChange() {
    assertSurviveInAnyOrder(
        IntStream.range(0, 40)
            .mapToObj(i -> NodeFactory.createLiteralDT("v", new BaseDatatype("urn:x:t" + i)))
            .toList(),
        60);
  }

  @Test
  void moreIrisOfFewPrefixesAndNamesThanAFrameHasRows() {
    for (int record = 0; record < 50; record++) {
      Node nested = Terms.O;
      for (int depth = 0; depth < 60; depth++) {
        nested = NodeFactory.createTripleTerm(anyOfAHundred(), anyOfAHundred(), nested);
      }
      assertSurvives(List.of(nested));
    }
  }

  @Test
  void irisWithOneHashCodeAreAllFoundInSharedTables() {
    List<String> iris = List.of("urn:x:");
    for (int i = 0; i < 5; i++) {
      iris = iris.stream().flatMap(iri -> Stream.of(iri + "Aa", iri + "BB")).toList();
    }
    List<Node> nodes = iris.stream().map(NodeFactory::createURI).toList();
    assertSurviveInAnyOrder(nodes, 60);

    SharedTables tables = new SharedTables(JellyOptions.columns(), iris, List.of(""), List.of());
    RdfBatch batch = RdfBatch.of(nodes.stream().map(iri -> Terms.quad(iri, iri, iri)).toList());
    byte[] keyFrame = encoder.encode(batch, new StoredTables(tables, 0), true);
    assertThat(encoder.ownEntryBytes()).isZero();
    assertThat(decoder.decode(keyFrame)).isEqualTo(batch);
  }

  private Node anyOfAHundred() {
    return NodeFactory.createURI("urn:p" + random.nextInt(10) + "/n" + random.nextInt(10));
  }

  private void assertSurviveInAnyOrder(List<Node> objects, int perRecord) {
    for (int record = 0; record < 300; record++) {
      assertSurvives(random.ints(perRecord, 0, objects.size()).mapToObj(objects::get).toList());
    }
  }

  private void assertSurvives(List<Node> objects) {
    List<Quad> quads = objects.stream().map(it -> Terms.quad(Terms.S, Terms.P, it)).toList();
    assertThat(decoder.decode(encoder.encode(RdfBatch.of(quads))).quads()).isEqualTo(quads);
  }
}
