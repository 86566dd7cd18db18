package io.github.jellykafka.connect.sparql.source;

import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;

/**
 * The source offset: the last reading that is wholly in Kafka. Its keys are a stored format.
 *
 * @param readAt when that reading ended, in milliseconds since the epoch
 * @param statements how many statements it had
 */
public record Position(
    boolean complete, long readAt, long statements, @Nullable String watermark, long ties) {
  static final Position START = new Position(false, 0, 0, null, 0);

  /**
   * Reads a stored offset, or one that a user gives through the REST API.
   *
   * @throws ConnectException if it is malformed
   */
  public static Position of(@Nullable Map<String, ?> offset) {
    if (offset == null) {
      return START;
    }
    try {
      Position position =
          new Position(
              Boolean.TRUE.equals((Boolean) offset.get("complete")),
              number(offset.get("readAt")),
              number(offset.get("statements")),
              (String) offset.get("watermark"),
              offset.get("ties") == null
                  ? 0
                  : Long.parseUnsignedLong((String) offset.get("ties"), 16));
      var unused = position.mark();
      return position;
    } catch (RuntimeException e) {
      throw new ConnectException(
          "Invalid offset "
              + offset
              + ": expected complete (boolean), readAt and statements (numbers),"
              + " watermark (a literal in Turtle, as a string) and ties (hexadecimal), each optional",
          e);
    }
  }

  Map<String, Object> toMap() {
    Map<String, Object> offset = new HashMap<>();
    offset.put("complete", complete);
    offset.put("readAt", readAt);
    offset.put("statements", statements);
    if (watermark != null) {
      offset.put("watermark", watermark);
      offset.put("ties", Long.toHexString(ties));
    }
    return offset;
  }

  @Nullable Watermark mark() {
    return watermark == null ? null : new Watermark(Watermark.parse(watermark).value(), ties);
  }

  private static long number(@Nullable Object value) {
    return value == null ? 0 : ((Number) value).longValue();
  }
}
