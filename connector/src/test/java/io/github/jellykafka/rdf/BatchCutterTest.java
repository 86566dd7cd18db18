package io.github.jellykafka.rdf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordEncoder;
import java.util.ArrayList;
import java.util.List;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;
import org.junit.jupiter.api.Test;

class BatchCutterTest {
  private static final Node IRI = NodeFactory.createURI("a:a");

  private final List<RdfBatch> batches = new ArrayList<>();

  private static Quad literal(String text) {
    return Quad.create(IRI, IRI, IRI, NodeFactory.createLiteralString(text));
  }

  @Test
  void cutsByCount() {
    BatchCutter cutter = new BatchCutter(4, Long.MAX_VALUE, batches::add);
    new RandomRdf(6).quads(10, true).forEach(cutter::statement);
    cutter.flush();
    assertThat(batches).extracting(RdfBatch::size).containsExactly(4, 4, 2);
  }

  @Test
  void batchesInMemoryEndEarlyAndTakeAnyStatement() {
    Quad large = literal("x".repeat(3 << 20));
    Quad huge = literal("x".repeat(20 << 20));
    BatchCutter cutter = BatchCutter.inMemory(1000, batches::add);
    List.of(large, large, huge, large).forEach(cutter::statement);
    cutter.flush();
    assertThat(batches).extracting(RdfBatch::size).containsExactly(2, 1, 1);
  }

  @Test
  void noRecordExceedsTheLimitInAnyLayout() {
    List<Quad> quads = new ArrayList<>();
    for (int i = 0; i < 2000; i++) {
      Node unique = NodeFactory.createURI("a:" + i + "/" + "漢".repeat(i % 200) + i);
      quads.add(Quad.create(unique, NodeFactory.createURI("b:" + i + "/" + i), IRI, unique));
      quads.add(literal("😀é".repeat(i % 500)));
    }
    BatchCutter cutter = new BatchCutter(1000, 4096, batches::add);
    for (int i = 0; i < 100; i++) {
      cutter.prefix("p" + i, "http://example.org/" + i);
    }
    quads.forEach(cutter::statement);
    cutter.flush();
    assertThat(batches.stream().flatMap(batch -> batch.quads().stream())).isEqualTo(quads);
    assertThat(batches.stream().mapToInt(batch -> batch.prefixes().size()).sum()).isEqualTo(100);
    for (JellyOptions options : List.of(JellyOptions.columns(), JellyOptions.rows())) {
      RecordEncoder encoder = new RecordEncoder(options);
      for (RdfBatch batch : batches) {
        int sharedTablesMargin = 64 + 8 * batch.size();
        assertThat(encoder.encode(batch).length + sharedTablesMargin).isLessThanOrEqualTo(4096);
      }
    }
  }

  @Test
  void refusesOnlyAStatementThatReallyCannotFit() {
    BatchCutter cutter = new BatchCutter(1000, 100_000, batches::add);
    cutter.statement(literal("x".repeat(99_000)));
    assertThatThrownBy(() -> cutter.statement(literal("x".repeat(100_000))))
        .isInstanceOf(StatementTooLargeException.class);
    assertThat(batches).extracting(RdfBatch::size).containsExactly(1);
  }
}
