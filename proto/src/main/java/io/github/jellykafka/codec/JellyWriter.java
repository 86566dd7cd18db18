package io.github.jellykafka.codec;

import java.io.Closeable;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes a Jelly file or HTTP body: one stream of delimited frames. It holds only what its batches
 * use, and nothing of the shared tables that they were read with. Not thread-safe.
 */
public final class JellyWriter implements Closeable, Flushable {
  /** Past this many, prefixes are declared again rather than remembered. */
  private static final int KEPT_PREFIXES = 4096;

  private final OutputStream out;
  private final FrameEncoder encoder;
  private final WireOutput length = new WireOutput(Long.BYTES);
  private final Map<String, String> declared = new HashMap<>();
  private boolean started;

  public JellyWriter(OutputStream out, JellyOptions options) {
    this.out = out;
    this.encoder = new FrameEncoder(options);
  }

  /**
   * Writes the batch as one or more frames. Batches of thousands of statements give the smallest
   * files.
   *
   * @throws JellyException if the stream cannot hold the batch; nothing of it is then written
   */
  public void write(RdfBatch batch) throws IOException {
    Map<String, String> fresh = new LinkedHashMap<>(batch.prefixes());
    fresh.entrySet().removeIf(prefix -> prefix.getValue().equals(declared.get(prefix.getKey())));
    RdfBatch undeclared = new RdfBatch(batch.array(), fresh, batch.hasNamedGraphs(), null);
    for (byte[] frame : encoder.encode(undeclared)) {
      writeFrame(frame);
    }
    if (declared.size() > KEPT_PREFIXES) {
      declared.clear();
    }
    declared.putAll(fresh);
  }

  private void writeFrame(byte[] frame) throws IOException {
    length.clear();
    length.varint(frame.length);
    out.write(length.buffer(), 0, length.size());
    out.write(frame);
    started = true;
  }

  @Override
  public void flush() throws IOException {
    out.flush();
  }

  /** Closes the output. A stream without statements still gets its options. */
  @Override
  public void close() throws IOException {
    try (out) {
      if (!started) {
        write(RdfBatch.of(List.of()));
      }
    }
  }
}
