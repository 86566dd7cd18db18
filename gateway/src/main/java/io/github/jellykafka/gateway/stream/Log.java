package io.github.jellykafka.gateway.stream;

import io.github.jellykafka.gateway.model.Position;
import io.github.jellykafka.gateway.model.Window;
import org.jspecify.annotations.Nullable;

/** The part of a topic that is no longer in memory. */
public interface Log {
  /**
   * Reads on from a position, and blocks while it does.
   *
   * @param from null for the oldest record
   * @param goal it returns without progress only if {@code from} covers this
   * @return at most about one {@linkplain Window#FULL full} window
   * @throws Refusal if the records after the position are gone, or cannot be had now
   */
  Window read(@Nullable Position from, Position goal, Selection selection);
}
