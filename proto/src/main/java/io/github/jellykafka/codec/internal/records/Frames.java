package io.github.jellykafka.codec.internal.records;

import com.google.protobuf.CodedInputStream;
import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.internal.wire.Framing;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Takes a record apart for a {@code FrameDecoder}. */
public final class Frames {
  private Frames() {}

  /**
   * The bare frames of a record that is one bare frame or several delimited ones.
   *
   * @throws JellyException if the last frame is cut short
   */
  public static List<byte[]> of(byte[] record) {
    if (!Framing.isDelimited(record)) {
      return List.of(record);
    }
    List<byte[]> frames = new ArrayList<>();
    CodedInputStream in = CodedInputStream.newInstance(record);
    try {
      while (!in.isAtEnd()) {
        frames.add(in.readByteArray());
      }
    } catch (IOException e) {
      throw new JellyException("A frame is cut short (at byte " + in.getTotalBytesRead() + ")", e);
    }
    return frames;
  }
}
