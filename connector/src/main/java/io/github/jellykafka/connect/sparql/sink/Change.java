package io.github.jellykafka.connect.sparql.sink;

import io.github.jellykafka.connect.sparql.protocol.TermText;
import java.util.List;
import java.util.stream.Stream;
import org.apache.jena.sparql.core.Quad;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/**
 * What one record does to the store.
 *
 * @param statements those that the steps add or delete
 * @param piece in replace mode, the graph that the record is a piece of
 * @param fault why the record cannot be written at all
 */
record Change(
    SinkRecord record,
    List<Step> steps,
    List<Quad> statements,
    @Nullable Piece piece,
    @Nullable DataException fault) {
  /** What even an empty record costs to hold. */
  private static final int RECORD_BYTES = 128;

  /** A graph's first piece replaces it, and the others add to it. */
  record Piece(String graph, boolean first) {}

  /** The same change, after a drop of this graph. */
  Change afterDropping(String graph) {
    List<Step> all = Stream.concat(Stream.of(Step.drop(graph)), steps.stream()).toList();
    return new Change(record, all, statements, piece, fault);
  }

  boolean hasBlankNodes() {
    return statements.stream().anyMatch(quad -> TermText.holdsBlankNode(quad.asTriple()));
  }

  long weight() {
    return RECORD_BYTES + Step.bytesOf(steps);
  }

  TopicPartition partition() {
    return new TopicPartition(record.originalTopic(), record.originalKafkaPartition());
  }

  String place() {
    return "The record at offset " + record.originalKafkaOffset() + " of " + partition();
  }
}
