package io.github.jellykafka.cli.io;

import io.github.jellykafka.console.LiveInput;
import io.github.jellykafka.rdf.BatchCutter;
import io.github.jellykafka.rdf.RdfInput;
import io.github.jellykafka.rdf.RdfOutput;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.io.function.Uncheck;

/** Streams a file, or standard input, in batches. */
public final class Documents {
  private static final int STATEMENTS_PER_BATCH = 10_000;

  private Documents() {}

  /** Hands every statement to the cutter, and flushes it. */
  public static void read(RdfInput input, Path file, BatchCutter cutter) throws IOException {
    if (file.toString().equals(Destination.STANDARD)) {
      input.parse("standard input", new LiveInput(System.in, cutter::flush), cutter);
    } else {
      input.parse(file, cutter);
    }
    cutter.flush();
  }

  public static void copy(RdfInput input, Path file, RdfOutput output) throws IOException {
    read(
        input,
        file,
        BatchCutter.inMemory(STATEMENTS_PER_BATCH, batch -> Uncheck.accept(output::write, batch)));
  }
}
