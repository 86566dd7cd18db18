package io.github.jellykafka.gateway.model;

import io.github.jellykafka.gateway.model.Refusal.Reason;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A place in a topic: the next offset of every partition. As text, {@code 5f3a09c1-12.0.7}, it is
 * an item's id. It names nothing of one server, so any other can resume from it.
 */
public final class Position {
  private static final Pattern TEXT = Pattern.compile("[0-9a-f]{8}-[0-9.]+");

  private final String log;

  /** Without zeros at the end, so that adding partitions to a topic changes no position. */
  private final long[] offsets;

  private Position(String log, long[] offsets) {
    int length = offsets.length;
    while (length > 1 && offsets[length - 1] == 0) {
      length--;
    }
    this.log = log;
    this.offsets = length == offsets.length ? offsets : Arrays.copyOf(offsets, length);
  }

  /**
   * The position with these next offsets, by partition.
   *
   * @param log eight hexadecimal digits that tell a topic from others, and from an earlier one of
   *     its name
   */
  public static Position of(String log, long... offsets) {
    return new Position(log, offsets.clone());
  }

  public static boolean looksLikeId(String text) {
    return TEXT.matcher(text).matches();
  }

  /** Reads an id. */
  public static Position parse(String id) {
    try {
      if (looksLikeId(id)) {
        return new Position(
            id.substring(0, 8),
            Arrays.stream(id.substring(9).split("\\.", -1)).mapToLong(Long::parseLong).toArray());
      }
    } catch (NumberFormatException e) {
      // Refused below, like any other text.
    }
    throw new Refusal(Reason.BAD_REQUEST, "Start from earliest, latest or the id of an item");
  }

  public String log() {
    return log;
  }

  /** How many partitions the topic has at least. */
  public int partitions() {
    return offsets.length;
  }

  public long offset(int partition) {
    return partition < offsets.length ? offsets[partition] : 0;
  }

  /** This position, but no earlier than the offset in that partition. */
  public Position atLeast(int partition, long offset) {
    if (offset(partition) >= offset) {
      return this;
    }
    long[] moved = Arrays.copyOf(offsets, Math.max(offsets.length, partition + 1));
    moved[partition] = offset;
    return new Position(log, moved);
  }

  /** The later offset of each partition. */
  public Position max(Position other) {
    long[] later = new long[Math.max(offsets.length, other.offsets.length)];
    Arrays.setAll(later, partition -> Math.max(offset(partition), other.offset(partition)));
    return new Position(log, later);
  }

  /** Whether everything before the other position is before this one too. */
  public boolean covers(Position other) {
    for (int partition = 0; partition < other.offsets.length; partition++) {
      if (offset(partition) < other.offsets[partition]) {
        return false;
      }
    }
    return log.equals(other.log);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof Position that
            && log.equals(that.log)
            && Arrays.equals(offsets, that.offsets));
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(offsets);
  }

  @Override
  public String toString() {
    return Arrays.stream(offsets)
        .mapToObj(Long::toString)
        .collect(Collectors.joining(".", log + "-", ""));
  }
}
