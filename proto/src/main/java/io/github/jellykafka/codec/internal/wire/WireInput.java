package io.github.jellykafka.codec.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.Limits;

/** A reusable cursor over protobuf fields. It never reads past the message that it is in. */
public final class WireInput {
  private static final byte[] NOTHING = {};
  private static final int KEPT_BYTES = 1 << 16;
  static final int MOST_VARINT_BITS = 70;

  private byte[] buffer = NOTHING;
  private int position;
  private int limit;
  private long origin;
  private boolean onlyAscii = true;

  public void reset(byte[] bytes, int from, int to) {
    buffer = bytes;
    position = from;
    limit = to;
  }

  /** Lets go of the input, if it is large enough to matter. */
  public void release() {
    if (buffer.length > KEPT_BYTES) {
      reset(NOTHING, 0, 0);
    }
  }

  /** Sets where the buffer starts in the whole input, for errors. */
  public void origin(long offset) {
    origin = offset;
  }

  /** Whether every string since {@link #forgetStrings} was ASCII. */
  public boolean onlyAscii() {
    return onlyAscii;
  }

  public void forgetStrings() {
    onlyAscii = true;
  }

  /** Moves to a message that was noted earlier. */
  public void seek(int from, int to) {
    position = from;
    limit = to;
  }

  public byte[] buffer() {
    return buffer;
  }

  public int position() {
    return position;
  }

  public int limit() {
    return limit;
  }

  public boolean more() {
    return position < limit;
  }

  public int tag() {
    if (position < limit && buffer[position] >= 1 << 3) {
      return buffer[position++];
    }
    int tag = varint();
    if (tag >>> 3 == 0) {
      throw damaged("A field has the number 0");
    }
    return tag;
  }

  /** A varint's low 32 bits, as protobuf reads a uint32. */
  public int varint() {
    if (position < limit) {
      byte first = buffer[position];
      if (first >= 0) {
        position++;
        return first;
      }
    }
    return (int) longVarint();
  }

  public long longVarint() {
    long value = 0;
    for (int shift = 0; shift < MOST_VARINT_BITS; shift += 7) {
      if (position >= limit) {
        throw damaged("The data ends inside a number");
      }
      byte next = buffer[position++];
      value |= (long) (next & 0x7F) << shift;
      if (next >= 0) {
        return value;
      }
    }
    throw damaged("A number is longer than ten bytes");
  }

  /** Moves past a length and its content, and returns where that content starts. */
  public int span() {
    int length = length();
    int from = position;
    position += length;
    return from;
  }

  /** Narrows to the message that follows. Pass the result to {@link #leave} at its end. */
  public int enter() {
    int length = length();
    int outer = limit;
    limit = position + length;
    return outer;
  }

  public void leave(int outer) {
    position = limit;
    limit = outer;
  }

  public String string() {
    int from = stringSpan();
    return new String(buffer, from, position - from, UTF_8);
  }

  /** As {@link #span}, for content that must be UTF-8. */
  public int stringSpan() {
    int from = span();
    requireUtf8(from);
    return from;
  }

  /** As {@link #spans}, for content that must be UTF-8. */
  public void strings(int tag, IntList into) {
    int first = into.size();
    spans(tag, into);
    // Only a one-byte tag and length stand between two. Those are ASCII, so one check does for all.
    requireUtf8(into.get(first));
  }

  /** Notes the range of a field's content, and of each that follows it with the same tag. */
  public void spans(int tag, IntList into) {
    into.addSpan(this);
    byte[] bytes = buffer;
    int at = position;
    int end = limit;
    int count = into.size();
    int[] spans = into.array();
    // This takes only the usual case, a length of one byte, and leaves the rest to the caller.
    while (at < end - 1 && bytes[at] == tag && count + 2 <= spans.length) {
      int length = bytes[at + 1];
      if (length < 0 || length > end - at - 2) {
        break;
      }
      spans[count++] = at + 2;
      at += 2 + length;
      spans[count++] = at;
    }
    into.resize(count);
    position = at;
  }

  /** Moves past a field that the caller does not know. */
  public void skip(int tag) {
    skip(tag, 0);
  }

  public JellyException damaged(String cause) {
    return new JellyException(cause + " (at byte " + (origin + position) + ")");
  }

  private void skip(int tag, int depth) {
    switch (tag & 7) {
      case Tags.VARINT -> longVarint();
      case Tags.LEN -> span();
      case Tags.FIXED64 -> position += checked(Long.BYTES);
      case Tags.FIXED32 -> position += checked(Integer.BYTES);
      case Tags.GROUP_START -> {
        if (depth == Limits.NESTING) {
          throw damaged("Unknown fields nest more than " + Limits.NESTING + " deep");
        }
        int end = tag - Tags.GROUP_START + Tags.GROUP_END;
        for (int inner = tag(); inner != end; inner = tag()) {
          skip(inner, depth + 1);
        }
      }
      default -> throw damaged("A field has the invalid wire type " + (tag & 7));
    }
  }

  private void requireUtf8(int from) {
    if (Utf8.isAscii(buffer, from, position)) {
      return;
    }
    onlyAscii = false;
    if (!Utf8.isValid(buffer, from, position)) {
      throw damaged("A string is not valid UTF-8");
    }
  }

  private int length() {
    if (position < limit) {
      int length = buffer[position];
      if (length >= 0 && length < limit - position) {
        position++;
        return length;
      }
    }
    return checked(varint());
  }

  private int checked(int length) {
    if (length < 0 || length > limit - position) {
      throw damaged(
          "The data is cut short: %s bytes are declared and %d are left"
              .formatted(Integer.toUnsignedString(length), limit - position));
    }
    return length;
  }
}
