package io.github.jellykafka.connect.file;

import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.connect.RdfValues;
import io.github.jellykafka.rdf.RdfException;
import io.github.jellykafka.rdf.RdfOutput;
import io.github.jellykafka.rdf.RdfSyntax;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.output.CountingOutputStream;
import org.apache.kafka.connect.sink.SinkRecord;

/** A sink file that is still being written. */
final class StagedFile {
  /** Small records are joined into frames of about this size, where Jelly is compact. */
  private static final int JELLY_FRAME_STATEMENTS = 1000;

  /** Joining copies the records, so a few large ones are joined only up to so many bytes. */
  private static final int JOINED_BYTES = 1 << 20;

  private static final int BUFFER_BYTES = 1 << 16;

  /** Learns, in the order of the records, what became of each. */
  interface Outcome {
    void written(SinkRecord record);

    void refused(SinkRecord record, RuntimeException cause);
  }

  private record Held(SinkRecord record, RdfBatch batch) {}

  private final OutputStream raw;
  private final CountingOutputStream counter;
  private final RdfOutput output;
  private final Outcome outcome;
  private final int joinUpTo;
  private final List<Held> held = new ArrayList<>();
  private int heldStatements;
  private long heldBytes;
  private long records;
  private long statements;

  StagedFile(Path path, FileSinkConfig config, Outcome outcome) throws IOException {
    this.raw =
        new ForcingAhead(
            Files.newOutputStream(path, StandardOpenOption.CREATE_NEW),
            () -> PartitionStore.force(path));
    this.counter = new CountingOutputStream(new BufferedOutputStream(raw, BUFFER_BYTES));
    this.output =
        RdfOutput.of(
            config.syntax(), config.compression().compress(counter), config.jellyOptions());
    this.outcome = outcome;
    this.joinUpTo = config.syntax() == RdfSyntax.JELLY ? JELLY_FRAME_STATEMENTS : 0;
  }

  void add(SinkRecord record, RdfBatch batch) throws IOException {
    held.add(new Held(record, batch));
    heldStatements += batch.size();
    heldBytes += RdfValues.bytesOf(record);
    if (heldStatements >= joinUpTo || heldBytes >= JOINED_BYTES) {
      flush();
    }
  }

  /** Writes or refuses every record added so far. */
  void flush() throws IOException {
    List<Held> due = List.copyOf(held);
    held.clear();
    heldStatements = 0;
    heldBytes = 0;
    if (due.size() > 1 && writeJoined(due)) {
      due.forEach(this::count);
      return;
    }
    for (Held one : due) {
      try {
        output.write(one.batch());
      } catch (RdfException e) {
        outcome.refused(one.record(), e);
        continue;
      }
      count(one);
    }
  }

  boolean isFull(RollPolicy policy) {
    return policy.isFull(bytes(), records + held.size(), statements + heldStatements);
  }

  long bytes() {
    return counter.getByteCount();
  }

  long records() {
    return records;
  }

  long statements() {
    return statements;
  }

  /** Ends the document. */
  void complete() throws IOException {
    output.close();
  }

  /** Frees the file and the compressor, in whatever state they are. */
  void abandon() throws IOException {
    try (raw) {
      output.close();
    }
  }

  private boolean writeJoined(List<Held> due) throws IOException {
    try {
      output.write(RdfBatch.concat(due.stream().map(Held::batch).toList()));
      return true;
    } catch (RdfException | JellyException oneOfThem) {
      return false;
    }
  }

  private void count(Held one) {
    records++;
    statements += one.batch().size();
    outcome.written(one.record());
  }
}
