package io.github.jellykafka.cli.run;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;

/** Shows how far a load is: on one line in a terminal, and every few seconds in a log. */
final class Progress implements AutoCloseable {
  private static final Duration LOG_INTERVAL = Duration.ofSeconds(3);

  private final PrintWriter err;
  private final boolean terminal;
  private long nextLogLine = System.nanoTime() + LOG_INTERVAL.toNanos();
  private int shown;

  Progress(PrintWriter err, boolean terminal) {
    this.err = err;
    this.terminal = terminal;
  }

  void show(long statementsSent, long recordsWritten, long recordsSent) {
    String line =
        String.format(
            Locale.ROOT,
            "%,d statements in Kafka; %,d of %,d records at the target",
            statementsSent,
            recordsWritten,
            recordsSent);
    if (terminal) {
      overwrite(line);
    } else if (recordsSent > 0 && System.nanoTime() - nextLogLine >= 0) {
      err.println(line);
      nextLogLine = System.nanoTime() + LOG_INTERVAL.toNanos();
    }
  }

  @Override
  public void close() {
    if (terminal) {
      overwrite("");
    }
  }

  private void overwrite(String line) {
    err.print("\r" + " ".repeat(shown) + "\r" + line);
    err.flush();
    shown = line.length();
  }
}
