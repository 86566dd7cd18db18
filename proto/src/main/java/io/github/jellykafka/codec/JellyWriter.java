package io.github.jellykafka.codec;

import io.github.jellykafka.codec.internal.tables.SharedIds;
import io.github.jellykafka.codec.internal.tables.SourceFrame;
import io.github.jellykafka.codec.internal.wire.OptionsMessage;
import io.github.jellykafka.codec.internal.wire.Tags;
import io.github.jellykafka.codec.internal.wire.WireOutput;
import java.io.Closeable;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes a Jelly file or HTTP body: one stream of delimited frames. Of the shared tables that its
 * batches were read with, it holds only the entries that they use. Not thread-safe.
 */
public final class JellyWriter implements Closeable, Flushable {
  /** Past this many, prefixes are declared again rather than remembered. */
  private static final int KEPT_PREFIXES = 4096;

  /** The stream changes to other shared tables only while they have taken one byte in so many. */
  private static final int TABLES_SHARE = 50;

  private final OutputStream out;
  private final JellyOptions options;
  private final FrameEncoder encoder;
  private final WireOutput length = new WireOutput(Long.BYTES);
  private final WireOutput entries = new WireOutput();
  private final Map<String, String> declared = new HashMap<>();
  private long written;
  private long tableBytes;

  /** The shared entries that the stream's reader has now. */
  private @Nullable SharedIds loaded;

  public JellyWriter(OutputStream out, JellyOptions options) {
    this.out = out;
    this.options = options;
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
    SourceFrame source = batch.source();
    if (source != null && load(source.used())) {
      writeFrame(source.bare());
    } else {
      RdfBatch undeclared = RdfBatch.of(batch.packed(), fresh);
      for (byte[] frame : encoder.encode(undeclared)) {
        writeFrame(frame);
      }
      loaded = null;
    }
    if (declared.size() > KEPT_PREFIXES) {
      declared.clear();
    }
    declared.putAll(fresh);
  }

  /**
   * Puts those of these entries into the stream that it lacks, unless their tables do not fit it or
   * cost too much. The others stay out: they come from records that this output may not show.
   */
  private boolean load(SharedIds used) throws IOException {
    SharedIds present = loaded;
    byte[] restart = {};
    if (present == null || !present.tables.equals(used.tables)) {
      if (!used.tables.options().equals(options) || tableBytes > written / TABLES_SHARE) {
        return false;
      }
      present = new SharedIds(used.tables);
      loaded = present;
      restart = OptionsMessage.row(options);
    }
    entries.clear();
    present.addAll(used, entries);
    if (restart.length + entries.size() > 0) {
      WireOutput frame = new WireOutput(restart.length + WireOutput.fieldSize(entries.size()));
      frame.raw(restart);
      frame.bytes(Tags.FRAME_COLUMNS, entries.buffer(), 0, entries.size());
      writeFrame(frame.buffer());
      tableBytes += frame.size();
    }
    return true;
  }

  private void writeFrame(byte[] frame) throws IOException {
    length.clear();
    length.varint(frame.length);
    out.write(length.buffer(), 0, length.size());
    out.write(frame);
    written += length.size() + frame.length;
  }

  @Override
  public void flush() throws IOException {
    out.flush();
  }

  /** Closes the output. A stream without statements still gets its options. */
  @Override
  public void close() throws IOException {
    try (out) {
      if (written == 0) {
        write(RdfBatch.of(List.of()));
      }
    }
  }
}
