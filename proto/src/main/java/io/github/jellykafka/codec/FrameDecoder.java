package io.github.jellykafka.codec;

import io.github.jellykafka.codec.internal.frames.StreamDecoder;
import io.github.jellykafka.codec.internal.terms.PackedStatements;
import org.jspecify.annotations.Nullable;

/**
 * Reads one Jelly 1.0, 1.1 or 1.2 stream, frame by frame. After an error, its tables are in doubt
 * and it refuses all further frames. Not thread-safe.
 */
public final class FrameDecoder {
  private final StreamDecoder stream;
  private boolean failed;

  /**
   * A decoder at the start of a stream.
   *
   * @param labelPrefix goes in front of every blank node label: one that no other document has
   *     keeps this one's nodes apart, and "" keeps the labels
   */
  public FrameDecoder(String labelPrefix) {
    stream = StreamDecoder.ofFrames(labelPrefix);
  }

  /** The stream's options, once a frame has stated them. */
  public @Nullable JellyOptions options() {
    return stream.options();
  }

  /**
   * The statements of the stream's next bare frame, with the prefixes that it declares.
   *
   * @throws JellyException if the frame is damaged or past the limits
   */
  public RdfBatch decode(byte[] bareFrame) {
    return decode(bareFrame, 0);
  }

  /** As {@link #decode(byte[])}, for a frame that starts at this offset of a file. */
  RdfBatch decode(byte[] bareFrame, long offset) {
    if (failed) {
      throw new JellyException(
          "An earlier frame of this stream was damaged (at byte " + offset + ")");
    }
    failed = true;
    stream.in.origin(offset);
    PackedStatements statements = stream.readBare(bareFrame);
    failed = false;
    return RdfBatch.of(statements, stream.prefixes());
  }
}
