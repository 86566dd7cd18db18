package io.github.jellykafka.connect.sparql.sink;

import java.util.List;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/**
 * What one record does to the store.
 *
 * @param piece in replace mode, the graph that the record is a piece of
 * @param fault why the record cannot be written at all
 */
record Change(
    SinkRecord record, List<Step> steps, @Nullable Piece piece, @Nullable DataException fault) {
  /** What even an empty record costs to hold. */
  private static final int RECORD_BYTES = 128;

  /** A graph's first piece replaces it, and the others add to it. */
  record Piece(String graph, boolean first) {}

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
