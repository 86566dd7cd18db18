package io.github.jellykafka.codec.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.JellyWriter;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.RecordDecoder;
import io.github.jellykafka.codec.internal.records.RecordEncoder;
import io.github.jellykafka.codec.internal.records.TableLearner;
import io.github.jellykafka.codec.internal.tables.SharedTables;
import io.github.jellykafka.codec.internal.tables.StoredTables;
import io.github.jellykafka.codec.internal.terms.BlankNodes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.jena.sparql.core.Quad;
import org.junit.jupiter.api.Test;

/** A file of copied frames has every shared entry that they use, and no other. */
class CopiedEntriesTest {
  private static final JellyOptions OPTIONS = JellyOptions.columns();

  private final RecordEncoder encoder = new RecordEncoder(OPTIONS);
  private final RecordDecoder decoder = new RecordDecoder();

  @Test
  void anySelectionOfRecords() {
    Seeds.forEach(200, this::copySomeRecords);
  }

  private void copySomeRecords(Random random) throws IOException {
    List<RdfBatch> topic = new RandomRdf(random, OPTIONS).batches(40, 12);
    List<SharedTables> sets =
        List.of(
            TableLearner.learn(topic.subList(0, 20), OPTIONS), TableLearner.learn(topic, OPTIONS));
    List<Quad> written = new ArrayList<>();
    Set<String> iris = new HashSet<>(Set.of(""));
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (JellyWriter writer = new JellyWriter(file, OPTIONS)) {
      for (int left = 1 + random.nextInt(6); left > 0; left--) {
        RdfBatch batch = topic.get(random.nextInt(topic.size()));
        SharedTables tables = sets.get(random.nextInt(5) / 4);
        byte[] record = encoder.encode(batch, new StoredTables(tables, 0), random.nextInt(8) == 0);
        writer.write(decoder.decode(record, new KnownTables(tables.toBytes()), true));
        written.addAll(batch.quads());
        collectIris(batch, iris);
      }
    }

    assertThat(Frames.readAll(file.toByteArray()).quads()).isEqualTo(written);
    assertThat(ModelStream.read(Frames.parse(file.toByteArray())).quads()).isEqualTo(written);
    assertThat(entriesOf(file.toByteArray()))
        .allMatch(
            entry -> iris.stream().anyMatch(it -> it.startsWith(entry) || it.endsWith(entry)));
  }

  private static void collectIris(RdfBatch batch, Set<String> iris) {
    iris.addAll(batch.prefixes().values());
    for (Quad quad : batch.quads()) {
      BlankNodes.mapTerms(
          quad,
          node -> {
            if (!node.isBlank()) {
              iris.add(node.isURI() ? node.getURI() : node.getLiteralDatatypeURI());
            }
            return node;
          });
    }
  }

  private static List<String> entriesOf(byte[] file) throws IOException {
    return Frames.parse(file).stream()
        .map(frame -> frame.getColumns())
        .flatMap(it -> Stream.of(it.getNamesList(), it.getPrefixesList(), it.getDatatypesList()))
        .flatMap(List::stream)
        .flatMap(entry -> entry.getValuesList().stream())
        .toList();
  }
}
