package io.github.jellykafka.connect.sparql.sink;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.RdfCursor;
import io.github.jellykafka.codec.RdfTerm;
import io.github.jellykafka.connect.RdfValues;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/**
 * What one record does to the store.
 *
 * @param statements those that the steps add or delete, packed
 * @param piece in replace mode, the graph that the record is a piece of
 * @param fault why the record cannot be written at all
 */
record Change(
    SinkRecord record,
    List<Step> steps,
    RdfBatch statements,
    @Nullable Piece piece,
    @Nullable DataException fault) {
  /** What even an empty record counts for. */
  private static final int RECORD_BYTES = 128;

  /** The objects in which the worker hands over a record. */
  private static final int WORKERS_BYTES = 512;

  private static final int STEP_BYTES = 40;

  /** An exception and its cause, with their stack traces. */
  private static final int FAULT_BYTES = 4096;

  /** A graph's first piece replaces it, and the others add to it. */
  record Piece(String graph, boolean first) {}

  static TopicPartition partitionOf(SinkRecord record) {
    return new TopicPartition(record.originalTopic(), record.originalKafkaPartition());
  }

  /** The same change, after a drop of this graph. */
  Change afterDropping(String graph) {
    List<Step> all = Stream.concat(Stream.of(Step.drop(graph)), steps.stream()).toList();
    return new Change(record, all, statements, piece, fault);
  }

  boolean hasBlankNodes() {
    return anyStatement(it -> holdsBlankNode(it.subject()) || holdsBlankNode(it.object()));
  }

  boolean anyStatement(Predicate<RdfCursor> test) {
    for (RdfCursor cursor = statements.cursor(); cursor.next(); ) {
      if (test.test(cursor)) {
        return true;
      }
    }
    return false;
  }

  /** What it counts for in a batch. */
  long weight() {
    return RECORD_BYTES + Step.bytesOf(steps);
  }

  /** About the bytes of heap that it keeps alive. They can be far more than its weight, or less. */
  long heapBytes() {
    return WORKERS_BYTES
        + RdfValues.bytesOf(record)
        + statements.byteSize()
        + (long) Long.BYTES * statements.size()
        + (long) STEP_BYTES * steps.size()
        + (fault == null ? 0 : FAULT_BYTES);
  }

  String place() {
    return "The record at offset " + record.originalKafkaOffset() + " of " + partitionOf(record);
  }

  private static boolean holdsBlankNode(RdfTerm term) {
    return term.kind() == RdfTerm.Kind.TRIPLE_TERM
        ? holdsBlankNode(term.subject()) || holdsBlankNode(term.object())
        : term.kind() == RdfTerm.Kind.BLANK_NODE;
  }
}
