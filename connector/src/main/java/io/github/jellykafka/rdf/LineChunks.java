package io.github.jellykafka.rdf;

import static io.github.jellykafka.rdf.TextWindow.SPARE_BYTES;

import io.github.jellykafka.codec.RdfBatch;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.function.Consumer;

/** Cuts N-Triples or N-Quads into chunks of whole lines, which can be parsed independently. */
final class LineChunks {
  private static final int FIRST_BYTES = 2 << 10;
  private static final int USUAL_BYTES = 256 << 10;

  private final InputStream in;
  private final ChunkParsers parsers;
  private byte[] buffer = new byte[FIRST_BYTES + SPARE_BYTES];
  private int filled;

  /** The end of the last whole line in the buffer. */
  private int whole;

  /** Whether the last chunk ended with a carriage return, whose line feed may still come. */
  private boolean afterReturn;

  private LineChunks(InputStream in, ChunkParsers parsers) {
    this.in = in;
    this.parsers = parsers;
  }

  static void parse(InputStream in, Reading reading, Consumer<RdfBatch> consumer)
      throws IOException {
    try (ChunkParsers parsers = new ChunkParsers(reading, consumer)) {
      new LineChunks(in, parsers).parse();
    }
  }

  private void parse() throws IOException {
    while (read()) {
      if (filled - whole >= Limits.TERM_LENGTH) {
        finishWholeLines();
        throw RdfException.at(parsers.lines() + 1, 1, Limits.TOO_LONG);
      }
      if (!Streams.hasBytes(in)) {
        finishWholeLines();
      }
      if (filled == capacity()) {
        makeRoom();
      }
    }
    whole = filled;
    finishWholeLines();
  }

  private boolean read() throws IOException {
    int count;
    try {
      count = in.read(buffer, filled, Math.min(capacity() - filled, USUAL_BYTES));
    } catch (IOException | RuntimeException e) {
      finishWholeLines();
      throw e;
    }
    for (int at = filled + count; at > filled; at--) {
      if (TextWindow.isBreak(buffer[at - 1])) {
        whole = at;
        break;
      }
    }
    filled += Math.max(count, 0);
    return count >= 0;
  }

  private void makeRoom() throws IOException {
    if (whole > 0 && capacity() >= USUAL_BYTES) {
      cut();
    }
    if (filled == capacity()) {
      buffer = Arrays.copyOf(buffer, Math.min(2 * filled, Limits.TERM_LENGTH) + SPARE_BYTES);
    }
  }

  private void finishWholeLines() throws IOException {
    if (whole > 0) {
      cut();
    }
    parsers.finish();
  }

  private void cut() throws IOException {
    int from = afterReturn && buffer[0] == '\n' ? 1 : 0;
    afterReturn = buffer[whole - 1] == '\r';
    TextWindow chunk =
        new TextWindow(Arrays.copyOfRange(buffer, from, whole + SPARE_BYTES), whole - from);
    filled -= whole;
    byte[] rest =
        capacity() > USUAL_BYTES && filled < USUAL_BYTES
            ? new byte[USUAL_BYTES + SPARE_BYTES]
            : buffer;
    System.arraycopy(buffer, whole, rest, 0, filled);
    buffer = rest;
    whole = 0;
    parsers.add(chunk);
  }

  private int capacity() {
    return buffer.length - SPARE_BYTES;
  }
}
