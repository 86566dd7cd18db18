package io.github.jellykafka.codec.blackbox;

import static io.github.jellykafka.codec.blackbox.Terms.assertSameStatements;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordDecoder;
import io.github.jellykafka.codec.internal.records.RecordEncoder;
import io.github.jellykafka.codec.internal.records.TableLearner;
import io.github.jellykafka.codec.internal.tables.SharedTables;
import io.github.jellykafka.codec.internal.tables.StoredTables;
import java.io.IOException;
import java.util.List;
import org.apache.jena.sparql.core.Quad;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whole real datasets survive each way of writing them, label for label and in order. */
class DatasetsTest {
  static List<String> datasets() {
    return Reference.DATASETS;
  }

  @ParameterizedTest
  @MethodSource("datasets")
  void survives(String name) throws IOException {
    List<Quad> quads = Reference.dataset(name);
    assertThat(quads).hasSizeGreaterThan(90_000);

    for (JellyOptions options : List.of(JellyOptions.columns(), JellyOptions.rows())) {
      byte[] file = Frames.write(options, Terms.cut(quads, 20_000));
      assertSameStatements(quads, Frames.readAll(file).quads());

      RecordEncoder encoder = new RecordEncoder(options);
      RecordDecoder decoder = new RecordDecoder();
      for (RdfBatch batch : Terms.cut(quads, 100)) {
        assertSameStatements(batch, decoder.decode(encoder.encode(batch)));
      }
    }
    checkSharedTables(Terms.cut(quads, 10));
  }

  private static void checkSharedTables(List<RdfBatch> batches) {
    JellyOptions options = JellyOptions.columns();
    SharedTables tables = TableLearner.learn(batches.subList(0, 200), options);
    StoredTables stored = new StoredTables(tables, 0);
    KnownTables known = new KnownTables(tables.toBytes());
    RecordEncoder encoder = new RecordEncoder(options);
    RecordDecoder decoder = new RecordDecoder();
    for (int i = 0; i < batches.size(); i++) {
      byte[] record = encoder.encode(batches.get(i), stored, i % 2_000 == 0);
      assertSameStatements(batches.get(i), decoder.decode(record, known));
    }
  }
}
