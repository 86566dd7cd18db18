package io.github.jellykafka.serde;

import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Bounds how many samples a writer holds, however many partitions want to learn. */
final class Samples {
  private static final int MOST = 8;

  /** After this long, a sample that a quiet partition has not filled gives way to another. */
  private static final long PATIENCE_MILLIS = Duration.ofMinutes(2).toMillis();

  private final Deque<Sample> open = new ArrayDeque<>();
  private final Clock clock;

  Samples(Clock clock) {
    this.clock = clock;
  }

  /** A new sample, or null if it must wait. */
  synchronized @Nullable Sample open(int statements, int stride) {
    long now = clock.millis();
    open.removeIf(Sample::closed);
    if (open.size() == MOST) {
      if (now - open.getFirst().opened < PATIENCE_MILLIS) {
        return null;
      }
      open.removeFirst().close();
    }
    Sample sample = new Sample(now, statements, stride);
    open.addLast(sample);
    return sample;
  }
}
