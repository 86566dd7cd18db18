package io.github.jellykafka.connect.file;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.output.ProxyOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Has a growing file forced to the disk from time to time, on another thread. A system with memory
 * to spare would write none of it until the commit, and the task would wait for all of it then.
 */
final class ForcingAhead extends ProxyOutputStream {
  static final int STEP_BYTES = 32 << 20;

  private final IORunnable force;
  private @Nullable FutureTask<?> forcing;
  private long unforcedBytes;

  ForcingAhead(OutputStream file, IORunnable force) {
    super(file);
    this.force = force;
  }

  @Override
  protected void afterWrite(int bytes) throws IOException {
    unforcedBytes += bytes;
    if (unforcedBytes >= STEP_BYTES && (forcing == null || forcing.isDone())) {
      awaitForcing();
      unforcedBytes = 0;
      forcing =
          new FutureTask<>(
              () -> {
                force.run();
                return force;
              });
      Thread thread = new Thread(forcing, "jelly-file-force");
      thread.setDaemon(true);
      thread.start();
    }
  }

  /** Fails if any forcing has: Linux tells of a lost write once, so the commit's own would not. */
  @Override
  public void close() throws IOException {
    super.close();
    awaitForcing();
  }

  private void awaitForcing() throws IOException {
    try {
      if (forcing != null) {
        forcing.get();
      }
    } catch (ExecutionException e) {
      throw new IOException("The disk did not take the file: " + e.getCause(), e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while the file was forced to the disk");
    }
  }
}
