package io.github.jellykafka.rdf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Timeout.ThreadMode.SEPARATE_THREAD;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.PhysicalType;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordEncoder;
import io.github.jellykafka.codec.internal.records.RecordInfo;
import io.github.jellykafka.codec.internal.records.RecordKind;
import io.github.jellykafka.serde.JellyDeserializer;
import io.github.jellykafka.serde.JellySerializer;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BatchCutterTest {
  private static final Node IRI = NodeFactory.createURI("a:a");

  private final List<RdfBatch> batches = new ArrayList<>();

  private static Quad literal(String text) {
    return Quad.create(IRI, IRI, IRI, NodeFactory.createLiteralString(text));
  }

  @Test
  void cutsByCount() {
    BatchCutter cutter = new BatchCutter(4, Long.MAX_VALUE, batches::add);
    cutter.accept(RdfBatch.of(new RandomRdf(6).quads(10, true)));
    cutter.flush();
    assertThat(batches).extracting(RdfBatch::size).containsExactly(4, 4, 2);
  }

  @Test
  void passesOnABatchThatIsARecordAlready() {
    RdfBatch record = packed(new RandomRdf(1).quads(100, true));
    BatchCutter cutter = new BatchCutter(100, 1 << 20, batches::add);
    cutter.accept(record);
    assertThat(batches).as("a full batch waits for the next statement").isEmpty();
    cutter.accept(record);

    assertThat(batches).singleElement().extracting(RdfBatch::packed).isSameAs(record.packed());
  }

  @Test
  void aRecordHoldsNothingElseOfTheBatchThatItComesFrom() {
    RdfBatch large = packed(List.of(literal("small"), literal("x".repeat(100_000))));
    BatchCutter cutter = new BatchCutter(1, 1 << 20, batches::add);
    cutter.add(large.packed(), 0, 1);
    cutter.accept(large.matching(Node.ANY, Node.ANY, Node.ANY, literal("small").getObject()));
    cutter.flush();

    assertThat(batches).hasSize(2).allMatch(batch -> batch.byteSize() < 1000);
  }

  @ParameterizedTest
  @Timeout(value = 60, threadMode = SEPARATE_THREAD)
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
  void noRecordExceedsTheLimitInAnyLayoutOrWithAnyTables(int seed) {
    Random random = new Random(seed);
    int limit = 4096 << random.nextInt(5);
    int most = 1 << (3 + random.nextInt(5));
    List<Quad> quads = costlyQuads(random);
    BatchCutter cutter = new BatchCutter(most, limit, batches::add);
    for (int i = 0; i < 100; i++) {
      cutter.addPrefixes(Map.of("é" + i, "http://example.org/漢字/" + i));
    }
    inRandomBatches(quads, random).forEach(cutter);
    cutter.flush();

    assertThat(RdfBatch.concat(batches).quads()).isEqualTo(quads);
    assertThat(batches).allMatch(batch -> batch.size() > 0 && batch.size() <= most);
    assertThat(batches.stream().mapToInt(batch -> batch.prefixes().size()).sum()).isEqualTo(100);
    for (JellyOptions options :
        List.of(
            JellyOptions.columns(),
            JellyOptions.columns().withTables(128, 0, 1),
            JellyOptions.rows(),
            JellyOptions.rows().withTables(32, 2, 32),
            JellyOptions.rows().withPhysicalType(PhysicalType.GRAPHS))) {
      RecordEncoder encoder = new RecordEncoder(options);
      assertThat(batches).allMatch(batch -> encoder.encode(batch).length <= limit);
    }
    assertFitWithSharedTables(limit);
  }

  @Test
  void whereItCutsDoesNotDependOnHowTheStatementsArrive() {
    List<Quad> quads = costlyQuads(new Random(1));
    List<List<Integer>> cuts = new ArrayList<>();
    for (int seed = 0; seed < 4; seed++) {
      List<Integer> sizes = new ArrayList<>();
      BatchCutter cutter = new BatchCutter(30, 10_000, batch -> sizes.add(batch.size()));
      inRandomBatches(quads, new Random(seed)).forEach(cutter);
      cutter.flush();
      cuts.add(sizes);
    }
    assertThat(cuts).containsOnly(cuts.get(0));
  }

  /** Sends the batches until the serializer has learned tables and sent them in a key frame. */
  private void assertFitWithSharedTables(int limit) {
    Set<RecordKind> kinds = EnumSet.noneOf(RecordKind.class);
    try (JellySerializer serializer =
        new JellySerializer(Map.of("jelly.tables.topic", "memory://" + UUID.randomUUID()))) {
      while (!kinds.contains(RecordKind.DEPENDENT)) {
        for (RdfBatch batch : batches) {
          byte[] record = serializer.serializeWithin(limit, "t", 0, batch);
          assertThat(record.length).isLessThanOrEqualTo(limit);
          kinds.add(RecordInfo.of(record).kind());
        }
      }
    }
    assertThat(limit < 32_000 || kinds.contains(RecordKind.KEY_FRAME)).isTrue();
  }

  /** Stretches of awkward terms, of terms that share nothing, and of long literals. */
  private static List<Quad> costlyQuads(Random random) {
    List<Quad> quads = new ArrayList<>(new RandomRdf(random.nextLong()).quads(600, true));
    // Rows cannot hold a base direction.
    quads.removeIf(quad -> quad.getObject().toString().contains("--rtl"));
    for (int i = 0; i < 600; i++) {
      Node unique = NodeFactory.createURI("a:" + i + "/" + "漢".repeat(i % 200) + i);
      quads.add(Quad.create(unique, NodeFactory.createURI("b:" + i + "/" + i), IRI, unique));
    }
    for (int i = 0; i < 300; i++) {
      quads.add(literal("😀é".repeat(random.nextInt(500))));
    }
    return quads;
  }

  /** Some are decoded, and so have their IRIs in two parts. */
  private static List<RdfBatch> inRandomBatches(List<Quad> quads, Random random) {
    List<RdfBatch> parts = new ArrayList<>();
    for (int from = 0, to; from < quads.size(); from = to) {
      to = Math.min(quads.size(), from + random.nextInt(1 << random.nextInt(9)));
      RdfBatch part = packed(quads.subList(from, to));
      parts.add(
          random.nextBoolean()
              ? part
              : new JellyDeserializer()
                  .deserialize("t", new JellySerializer().serializeStandalone(part)));
    }
    return parts;
  }

  private static RdfBatch packed(List<Quad> quads) {
    return RdfBatch.of(RdfBatch.of(quads).packed(), Map.of());
  }

  @Test
  void refusesOnlyAStatementThatReallyCannotFit() {
    BatchCutter cutter = new BatchCutter(1000, 100_000, batches::add);
    cutter.accept(packed(List.of(literal("x".repeat(99_000)))));
    assertThatThrownBy(() -> cutter.accept(packed(List.of(literal("x".repeat(100_000))))))
        .isInstanceOf(StatementTooLargeException.class);
    assertThat(batches).extracting(RdfBatch::size).containsExactly(1);
  }
}
