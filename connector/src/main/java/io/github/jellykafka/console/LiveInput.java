package io.github.jellykafka.console;

import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.io.input.ProxyInputStream;

/**
 * A terminal or a pipe, which tells its reader when it goes quiet. Statements that are waiting for
 * a batch to fill can then be sent on.
 */
public final class LiveInput extends ProxyInputStream {
  // A pipe from a fast program is often empty for a moment, which should not cut batches short.
  private static final int LOOKS = 200;
  private static final Duration BETWEEN_LOOKS = Duration.ofNanos(250_000);

  private final Runnable onQuiet;

  /** The action runs on the reading thread, before a read that is about to wait. */
  public LiveInput(InputStream in, Runnable onQuiet) {
    super(in);
    this.onQuiet = onQuiet;
  }

  @Override
  protected void beforeRead(int length) throws IOException {
    for (int i = 0; i < LOOKS; i++) {
      if (in.available() > 0) {
        return;
      }
      LockSupport.parkNanos(BETWEEN_LOOKS.toNanos());
    }
    onQuiet.run();
  }
}
