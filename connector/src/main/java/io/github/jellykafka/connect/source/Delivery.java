package io.github.jellykafka.connect.source;

import java.util.AbstractMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;

/**
 * Follows the records of one file or query until each is in Kafka or filtered out, and sees to it
 * that the stored offset says so. Thread-safe.
 */
public final class Delivery {
  private final Map<String, String> partition;
  private final String topic;
  private final String source;
  private final FollowUps followUps;
  private long issued;
  private long settled;
  private @Nullable Offset firstLost;

  /** For this source partition, whose records name {@code source} in their header. */
  public Delivery(Map<String, String> partition, String topic, String source, FollowUps followUps) {
    this.partition = partition;
    this.topic = topic;
    this.source = source;
    this.followUps = followUps;
  }

  /**
   * The record that takes the partition from one offset to the next.
   *
   * @param last whether it ends the file or the result
   */
  public synchronized FollowedRecord issue(
      Piece piece, Map<String, Object> before, Map<String, Object> after, boolean last) {
    Offset offset = new Offset(issued++, before, after);
    return new FollowedRecord(partition, offset, topic, piece, fate -> settle(offset, fate, last));
  }

  /** Whether nothing that was issued is still on its way, or lost. */
  public synchronized boolean isComplete() {
    return settled == issued;
  }

  private synchronized void settle(Offset offset, Fate fate, boolean last) {
    if (fate == Fate.LOST) {
      lose(offset);
    } else if (fate == Fate.FILTERED && last) {
      followUps.send(() -> storeEnd(offset));
    } else {
      settled++;
    }
  }

  /** A worker stores no offset of a filtered record, so an empty one carries the last offset. */
  private synchronized Optional<FollowedRecord> storeEnd(Offset end) {
    settled++;
    boolean overtaken = issued > end.sequence + 1;
    return overtaken
        ? Optional.empty()
        : Optional.of(issue(Piece.endOf(source), end.after, end.after, false));
  }

  private void lose(Offset offset) {
    if (firstLost == null || offset.sequence < firstLost.sequence) {
      firstLost = offset;
      followUps.fail(
          new ConnectException(
              "%s: a record did not reach Kafka; the worker's log has the cause. Mend it, and go on from the offset %s"
                  .formatted(source, offset.before)));
    }
  }

  private synchronized Map<String, Object> safeValueOf(Offset offset) {
    return firstLost != null && firstLost.sequence <= offset.sequence
        ? firstLost.before
        : offset.after;
  }

  /**
   * A record's source offset. Even without {@code errors.tolerance}, a worker of Kafka 3.9 drops a
   * record whose converter asks for a retry, and goes on to store later offsets. It reads them only
   * then, so from a lost record on they read as the position before it.
   */
  private final class Offset extends AbstractMap<String, Object> {
    final long sequence;
    final Map<String, Object> before;
    final Map<String, Object> after;

    Offset(long sequence, Map<String, Object> before, Map<String, Object> after) {
      this.sequence = sequence;
      this.before = before;
      this.after = after;
    }

    @Override
    public Set<Map.Entry<String, Object>> entrySet() {
      return safeValueOf(this).entrySet();
    }
  }
}
