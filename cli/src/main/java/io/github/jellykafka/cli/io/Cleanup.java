package io.github.jellykafka.cli.io;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.commons.io.function.IOSupplier;

/** Closes what a command has opened, newest first: when the command ends, or on Ctrl-C. */
public final class Cleanup implements AutoCloseable {
  // Static because it is the JVM that exits.
  private static volatile boolean exiting;

  private final Deque<AutoCloseable> resources = new ArrayDeque<>();
  private final Thread hook = new Thread(this::onExit, "cleanup");
  private boolean closed;

  public Cleanup() {
    Runtime.getRuntime().addShutdownHook(hook);
  }

  /** Whether a signal is ending the JVM in the middle of a command. */
  public static boolean isExiting() {
    return exiting;
  }

  /** Opens a resource. Ctrl-C waits for that, so it cannot fall between opening and noting it. */
  public synchronized <T extends AutoCloseable> T open(IOSupplier<T> opener) throws IOException {
    if (closed) {
      throw new IllegalStateException("Interrupted");
    }
    T resource = opener.get();
    resources.push(resource);
    return resource;
  }

  /** Adds a step to those that are taken at the end. */
  public void defer(AutoCloseable step) throws IOException {
    open(() -> step);
  }

  @Override
  public void close() {
    closeAll();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException alreadyExiting) {
      exiting = true;
    }
  }

  private void onExit() {
    exiting = true;
    closeAll();
  }

  private synchronized void closeAll() {
    closed = true;
    while (!resources.isEmpty()) {
      try {
        resources.pop().close();
      } catch (Exception e) {
        System.err.println("jelly-kafka: could not clean up: " + Explanation.of(e));
      }
    }
  }
}
