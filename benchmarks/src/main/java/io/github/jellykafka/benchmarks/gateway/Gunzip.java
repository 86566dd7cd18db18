package io.github.jellykafka.benchmarks.gateway;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.vertx.core.buffer.Buffer;
import java.util.function.Consumer;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/**
 * Decompresses one client's endless reply. Netty's decoder allocates for every piece, which with
 * thousands of clients on one thread would make them the slowest part of the run.
 */
final class Gunzip implements Consumer<Buffer> {
  /** Without optional fields, which inflating would refuse. */
  private static final int HEADER_BYTES = 10;

  private final Inflater inflater = new Inflater(true);
  private final byte[] scratch;
  private final Consumer<String> text;
  private int header = HEADER_BYTES;

  /** All the clients of a thread may share the scratch space. */
  Gunzip(byte[] scratch, Consumer<String> text) {
    this.scratch = scratch;
    this.text = text;
  }

  @Override
  public void accept(Buffer bytes) {
    int skipped = Math.min(header, bytes.length());
    header -= skipped;
    inflater.setInput(bytes.getBytes(skipped, bytes.length()));
    try {
      int length;
      do {
        length = inflater.inflate(scratch);
        text.accept(new String(scratch, 0, length, ISO_8859_1));
      } while (length == scratch.length);
    } catch (DataFormatException e) {
      throw new IllegalStateException("The reply is not valid gzip", e);
    }
  }

  void end() {
    inflater.end();
  }
}
