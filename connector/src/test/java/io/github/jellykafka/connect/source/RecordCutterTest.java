package io.github.jellykafka.connect.source;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.connect.RecordLimits;
import io.github.jellykafka.serde.JellySerializer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordCutterTest {
  /** A batch's header, and at most a record's, in Kafka's message format 2. */
  private static final int KAFKA_FRAMING = 61 + 21;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5})
  void everyStatementIsInOneRecordThatFitsAndOnlyAKeysFirstReplaces(int seed) {
    Random random = new Random(seed);
    RecordLimits limits = new RecordLimits(1 + random.nextInt(60), 4096 + random.nextInt(8000));
    List<Piece> pieces = new ArrayList<>();
    List<Quad> given = new ArrayList<>();
    RecordCutter cutter = new RecordCutter(limits, "file:///漢字.nt", pieces::add);
    for (int group = 0; group < 300; group++) {
      int key = random.nextInt(40);
      cutter.useKey(key == 0 ? null : "a:" + "鍵".repeat(5 * key));
      for (int left = random.nextInt(80); left > 0; left--) {
        Node iri = NodeFactory.createURI("a:" + "name".repeat(9) + random.nextInt(200));
        Node text = NodeFactory.createLiteralString("é".repeat(random.nextInt(300)));
        given.add(Quad.create(iri, iri, iri, text));
        cutter.accept(RdfBatch.of(given.subList(given.size() - 1, given.size())));
      }
    }
    cutter.flush();

    assertThat(pieces.stream().flatMap(piece -> piece.batch().quads().stream())).isEqualTo(given);
    Set<String> keys = new HashSet<>();
    try (JellySerializer serializer =
        new JellySerializer(Map.of("jelly.tables.topic", "memory://cutter" + seed))) {
      for (Piece piece : pieces) {
        ProducerRecord<byte[], byte[]> record = piece.toProducerRecord("t", serializer);
        assertThat(size(record)).isLessThanOrEqualTo(limits.bytes());
        assertThat(piece.batch().size()).isBetween(1, limits.statements());
        assertThat(record.headers().lastHeader("jelly.continues") != null)
            .isEqualTo(piece.key() != null && !keys.add(piece.key()));
      }
    }
  }

  private static int size(ProducerRecord<byte[], byte[]> record) {
    int size =
        KAFKA_FRAMING + record.value().length + (record.key() == null ? 0 : record.key().length);
    for (var header : record.headers()) {
      size += 10 + header.key().length() + header.value().length;
    }
    return size;
  }
}
