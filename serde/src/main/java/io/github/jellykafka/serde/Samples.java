package io.github.jellykafka.serde;

import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Bounds how many samples a writer holds, however many partitions want to learn. */
final class Samples {
  private static final int MOST = 8;

  /**
   * After this long, a sample that is not full gives way to a partition with twice its pace. Equals
   * that took each other's place would never fill one.
   */
  private static final long PATIENCE_MILLIS = Duration.ofMinutes(2).toMillis();

  private final Deque<Sample> open = new ArrayDeque<>();
  private final Clock clock;

  Samples(Clock clock) {
    this.clock = clock;
  }

  /**
   * A new sample for a partition of this {@linkplain Sample#pace pace}, or null if it must wait.
   */
  synchronized @Nullable Sample open(int statements, int stride, double pace) {
    long now = clock.millis();
    open.removeIf(Sample::closed);
    if (open.size() == MOST) {
      Optional<Sample> stalled =
          open.stream()
              .filter(it -> now - it.opened >= PATIENCE_MILLIS && 2 * it.pace(now) < pace)
              .findFirst();
      if (stalled.isEmpty()) {
        return null;
      }
      stalled.get().close();
      open.remove(stalled.get());
    }
    Sample sample = new Sample(now, statements, stride);
    open.addLast(sample);
    return sample;
  }
}
