package io.github.jellykafka.gateway.model;

import io.github.jellykafka.codec.RdfBatch;
import org.jspecify.annotations.Nullable;

/**
 * One record of a topic.
 *
 * @param error why it has no statements, if it could not be read
 * @param weight as {@link Weight} estimates it
 */
public record Item(
    int partition,
    long offset,
    long timestamp,
    String source,
    RdfBatch batch,
    @Nullable String error,
    long weight) {

  public static Item of(int partition, long offset, long timestamp, String source, RdfBatch batch) {
    long weight = Weight.of(batch) + source.length();
    return new Item(partition, offset, timestamp, source, batch, null, weight);
  }

  /** This item with no statements. The problem must quote none: a stream may be hiding them. */
  public Item failed(String problem) {
    String message =
        "The record at partition %d, offset %d %s".formatted(partition, offset, problem);
    return new Item(partition, offset, timestamp, source, Mark.NO_STATEMENTS, message, weight);
  }

  /** Where a client that was at this position is once it has the item. */
  public Position passedFrom(Position position) {
    return position.atLeast(partition, offset + 1);
  }
}
