package io.github.jellykafka.codec;

/** Tells a bare frame from delimited frames. */
final class Framing {
  /** Bytes at the start of the input that decide. */
  static final int LOOKAHEAD = 1 + Tags.FRAME_METADATA;

  private Framing() {}

  /**
   * A bare frame starts with one of three tags, which are also lengths. So input that starts with
   * one is delimited only if that many bytes after it are a frame.
   */
  static boolean isDelimited(byte[] start) {
    if (start.length == 0 || !isFrameTag(start[0])) {
      return true;
    }
    int end = 1 + start[0];
    return end <= start.length && isFrameTag(start[1]) && isFrame(start, end);
  }

  private static boolean isFrameTag(int tag) {
    return tag == Tags.FRAME_ROW || tag == Tags.FRAME_COLUMNS || tag == Tags.FRAME_METADATA;
  }

  /** Whether bytes 1 to {@code end} are fields, the first of which holds a message. */
  private static boolean isFrame(byte[] bytes, int end) {
    int length = bytes[2];
    // A message starts with a tag, and no tag is below 8.
    if (length < 0 || 3 + length > end || (length > 0 && bytes[3] >= 0 && bytes[3] < 8)) {
      return false;
    }
    WireInput in = new WireInput();
    in.reset(bytes, 3 + length, end);
    try {
      while (in.more()) {
        in.skip(in.tag());
      }
      return true;
    } catch (JellyException e) {
      return false;
    }
  }
}
