package io.github.jellykafka.codec.internal.wire;

import io.github.jellykafka.codec.JellyException;

/** Tells a bare frame from delimited frames. */
public final class Framing {
  /** Bytes at the start of the input that decide. */
  public static final int LOOKAHEAD = 1 + Tags.FRAME_METADATA;

  private Framing() {}

  /**
   * A bare frame starts with one of three tags, which are also lengths. So input that starts with
   * one is delimited only if that many bytes after it are a frame.
   */
  public static boolean isDelimited(byte[] start) {
    if (start.length == 0 || !isFrameTag(start[0])) {
      return true;
    }
    int end = 1 + start[0];
    // A message starts with a tag, and none is below 8. That settles it for a frame that starts
    // with our mark, whose fourth byte is the length of its key.
    return end <= start.length
        && isFrameTag(start[1])
        && (start[2] == 0 || (start[3] & 0xFF) >= 8)
        && isFrame(start, end);
  }

  private static boolean isFrameTag(int tag) {
    return tag == Tags.FRAME_ROW || tag == Tags.FRAME_COLUMNS || tag == Tags.FRAME_METADATA;
  }

  /**
   * Whether bytes 1 to {@code end} are a frame's fields, each holding a message. Only a frame that
   * starts with a row gets the benefit of unknown fields, since ids can look like them.
   */
  private static boolean isFrame(byte[] bytes, int end) {
    WireInput in = new WireInput();
    in.reset(bytes, 1, end);
    try {
      while (in.more()) {
        int tag = in.tag();
        if (isFrameTag(tag)) {
          int outer = in.enter();
          while (in.more()) {
            in.skip(in.tag());
          }
          in.leave(outer);
        } else if (bytes[1] == Tags.FRAME_ROW) {
          in.skip(tag);
        } else {
          return false;
        }
      }
      return true;
    } catch (JellyException e) {
      return false;
    }
  }
}
