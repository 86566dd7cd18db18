package io.github.jellykafka.gateway.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.codec.RdfBatch;
import java.net.URLDecoder;
import org.jspecify.annotations.Nullable;

/**
 * One record of a topic.
 *
 * @param source as the record has it, for filters; clients get {@link #shownSource}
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

  private static final String FILE = "file:";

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

  /** The source, but of a file only the name: where the server keeps it is no client's business. */
  public String shownSource() {
    if (!source.regionMatches(true, 0, FILE, 0, FILE.length())) {
      return source;
    }
    String name = source.substring(Math.max(FILE.length(), source.lastIndexOf('/') + 1));
    try {
      return URLDecoder.decode(name.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException notEscaped) {
      return name;
    }
  }

  /** Where a client that was at this position is once it has the item. */
  public Position passedFrom(Position position) {
    return position.atLeast(partition, offset + 1);
  }
}
