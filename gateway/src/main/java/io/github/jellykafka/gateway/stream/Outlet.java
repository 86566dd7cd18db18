package io.github.jellykafka.gateway.stream;

import io.github.jellykafka.gateway.model.Position;
import io.github.jellykafka.gateway.model.Refusal;
import io.github.jellykafka.gateway.model.Window;
import java.time.Duration;

/** A client's end of a subscription. It is only called on that client's event loop. */
public interface Outlet {
  /**
   * Takes over the connection.
   *
   * @param gone to run when the outlet has ended, or the client has left
   */
  void attach(Runnable gone);

  /** Whether it can take a window. If not, it runs the task as soon as it can. */
  boolean isReady(Runnable task);

  /** Disconnects a client that has taken none of what waits for it for this long. */
  default void dropIfStalled(Duration patience) {}

  /**
   * Sends a window, which starts where the last one ended.
   *
   * @throws Refusal if it could only send the items before one that its format cannot hold
   */
  void take(Window window);

  /** Nothing after this position is known yet. */
  void caughtUp(Position position);

  /** Tells the client why nothing more will come, and ends. */
  void fail(Refusal refusal);
}
