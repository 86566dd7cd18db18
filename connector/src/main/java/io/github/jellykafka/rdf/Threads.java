package io.github.jellykafka.rdf;

import java.io.IOException;
import java.io.InterruptedIOException;
import org.jspecify.annotations.Nullable;

/** The threads that help to read one document, and end before the reading does. */
final class Threads {
  private Threads() {}

  static int cores() {
    return Runtime.getRuntime().availableProcessors();
  }

  static Thread create(String name, Runnable work) {
    Thread thread = new Thread(work, "jelly-".concat(name));
    thread.setDaemon(true);
    return thread;
  }

  /** Waits for a thread that has been told to end. An interrupt is kept for the caller. */
  static void join(Thread thread) {
    boolean interrupted = false;
    while (thread.isAlive()) {
      try {
        thread.join();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  static void checkInterrupt() throws InterruptedIOException {
    if (Thread.currentThread().isInterrupted()) {
      throw interrupted();
    }
  }

  /** The failure of an interrupted reading. The thread stays interrupted. */
  static InterruptedIOException interrupted() {
    Thread.currentThread().interrupt();
    return new InterruptedIOException("The reading was interrupted");
  }

  /** Throws what was caught earlier or on another thread, unchanged, if anything was. */
  static void rethrow(@Nullable Throwable failure) throws IOException {
    if (failure instanceof IOException e) {
      throw e;
    }
    if (failure instanceof Error e) {
      throw e;
    }
    if (failure != null) {
      throw (RuntimeException) failure;
    }
  }
}
