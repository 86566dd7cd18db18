package io.github.jellykafka.codec;

import io.github.jellykafka.codec.internal.wire.Framing;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Reads a Jelly file or HTTP body: delimited frames, or one bare frame. Not thread-safe. */
public final class JellyReader implements Closeable {
  private static final int BUFFER_BYTES = 1 << 16;

  private final InputStream in;
  private final FrameDecoder decoder;
  private long offset;

  /**
   * A reader at the start of a stream.
   *
   * @param labelPrefix as for {@link FrameDecoder}
   */
  public JellyReader(InputStream in, String labelPrefix) {
    this(in, new FrameDecoder(labelPrefix));
  }

  /** A reader of further frames of the stream that the decoder has been reading. */
  public JellyReader(InputStream in, FrameDecoder decoder) {
    this.in = new BufferedInputStream(in, BUFFER_BYTES);
    this.decoder = decoder;
  }

  /** The stream's options, once a frame has stated them. */
  public @Nullable JellyOptions options() {
    return decoder.options();
  }

  /**
   * The next frame's statements and the prefixes that it declares, or null at the end.
   *
   * @throws JellyException if the input is damaged, cut short or past {@link Limits}
   */
  public @Nullable RdfBatch next() throws IOException {
    if (offset == 0 && isBare()) {
      return decode(in.readNBytes(Limits.FRAME_BYTES + 1));
    }
    int first = in.read();
    if (first < 0) {
      return null;
    }
    int length = length(first);
    // This allocates as bytes arrive, so a false length claims no memory.
    byte[] frame = in.readNBytes(length);
    if (frame.length < length) {
      throw damaged(
          "The data is cut short: a frame declares %d bytes and %d are left"
              .formatted(length, frame.length));
    }
    return decode(frame);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private RdfBatch decode(byte[] frame) {
    long start = offset;
    offset += frame.length;
    return decoder.decode(frame, start);
  }

  private boolean isBare() throws IOException {
    in.mark(Framing.LOOKAHEAD);
    byte[] start = in.readNBytes(Framing.LOOKAHEAD);
    in.reset();
    return !Framing.isDelimited(start);
  }

  private int length(int first) throws IOException {
    long length = 0;
    int next = first;
    for (int shift = 0; ; shift += 7) {
      offset++;
      length |= (long) (next & 0x7F) << shift;
      if (length > Limits.FRAME_BYTES || shift > Integer.SIZE) {
        throw damaged("A frame declares more than " + Limits.FRAME_BYTES + " bytes");
      }
      if (next < 0x80) {
        return (int) length;
      }
      next = in.read();
      if (next < 0) {
        throw damaged("The data ends inside a frame's length");
      }
    }
  }

  private JellyException damaged(String cause) {
    return new JellyException(cause + " (at byte " + offset + ")");
  }
}
