package io.github.jellykafka.cli.io;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.console.LiveInput;
import io.github.jellykafka.rdf.RdfInput;
import io.github.jellykafka.rdf.RdfOutput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.function.Uncheck;

/** Streams a file, or standard input, in batches. */
public final class Documents {
  /** Smaller batches are joined, since each costs a writer a frame or a block of its own. */
  private static final int LEAST_BATCH_BYTES = 64 << 10;

  private Documents() {}

  /** Hands every statement to the cutter. It is flushed at the end, and when the input pauses. */
  public static void read(RdfInput input, Path file, Consumer<RdfBatch> cutter, Runnable flush)
      throws IOException {
    if (file.toString().equals(Destination.STANDARD)) {
      input.parse("standard input", new LiveInput(System.in, flush), cutter);
    } else {
      input.parse(file, cutter);
    }
    flush.run();
  }

  public static void copy(RdfInput input, Path file, RdfOutput output) throws IOException {
    Joiner joiner = new Joiner(output);
    read(input, file, joiner, joiner::flush);
  }

  private static final class Joiner implements Consumer<RdfBatch> {
    private final RdfOutput output;
    private final List<RdfBatch> waiting = new ArrayList<>();
    private long bytes;

    Joiner(RdfOutput output) {
      this.output = output;
    }

    @Override
    public void accept(RdfBatch batch) {
      waiting.add(batch);
      bytes += batch.byteSize();
      if (bytes >= LEAST_BATCH_BYTES) {
        flush();
      }
    }

    void flush() {
      if (!waiting.isEmpty()) {
        Uncheck.accept(output::write, RdfBatch.concat(waiting));
        waiting.clear();
        bytes = 0;
      }
    }
  }
}
