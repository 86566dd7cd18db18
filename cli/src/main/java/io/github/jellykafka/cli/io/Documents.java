package io.github.jellykafka.cli.io;

import io.github.jellykafka.console.LiveInput;
import io.github.jellykafka.rdf.BatchCutter;
import io.github.jellykafka.rdf.RdfInput;
import io.github.jellykafka.rdf.RdfOutput;
import io.github.jellykafka.rdf.StatementSink;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.io.function.Uncheck;

/** Streams a file, or standard input, in batches. */
public final class Documents {
  private static final int STATEMENTS_PER_BATCH = 10_000;

  private Documents() {}

  /** Hands every statement to the cutter. It is flushed at the end, and when the input pauses. */
  public static void read(RdfInput input, Path file, StatementSink cutter, Runnable flush)
      throws IOException {
    if (file.toString().equals(Destination.STANDARD)) {
      input.parse("standard input", new LiveInput(System.in, flush), cutter);
    } else {
      input.parse(file, cutter);
    }
    flush.run();
  }

  public static void copy(RdfInput input, Path file, RdfOutput output) throws IOException {
    BatchCutter cutter =
        BatchCutter.inMemory(STATEMENTS_PER_BATCH, batch -> Uncheck.accept(output::write, batch));
    read(input, file, cutter, cutter::flush);
  }
}
