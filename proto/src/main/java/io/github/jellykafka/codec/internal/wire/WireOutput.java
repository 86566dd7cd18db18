package io.github.jellykafka.codec.internal.wire;

import io.github.jellykafka.codec.Limits;
import java.util.Arrays;

/** A reusable buffer that protobuf fields are written to. */
public final class WireOutput {
  private static final int INITIAL_BYTES = 512;
  private static final int KEPT_BYTES = 1 << 20;
  private static final int MOST_VARINT_BYTES = 5;

  private byte[] buffer;
  private int size;

  public WireOutput() {
    this(INITIAL_BYTES);
  }

  public WireOutput(int capacity) {
    buffer = new byte[capacity];
  }

  public static int varintSize(int value) {
    return value >>> 7 == 0 ? 1 : (38 - Integer.numberOfLeadingZeros(value)) / 7;
  }

  /** Bytes that a field with a one-byte tag and this much content takes. */
  public static int fieldSize(int length) {
    return 1 + varintSize(length) + length;
  }

  public byte[] buffer() {
    return buffer;
  }

  public int size() {
    return size;
  }

  /** Empties the buffer, and lets go of the room that a huge record needed. */
  public void clear() {
    size = 0;
    if (buffer.length > KEPT_BYTES) {
      buffer = new byte[INITIAL_BYTES];
    }
  }

  public byte[] toArray() {
    return Arrays.copyOf(buffer, size);
  }

  public void varint(int value) {
    reserve(varintSize(value));
    size = put(buffer, size, value);
  }

  /** A number field, left out when it is 0. The tag takes one byte. */
  public void number(int tag, int value) {
    if (value != 0) {
      header(tag, value, 0);
    }
  }

  public void string(int tag, String text) {
    byte[] bytes = Utf8.encode(text);
    bytes(tag, bytes, 0, bytes.length);
  }

  public void bytes(int tag, byte[] source, int from, int length) {
    header(tag, length, length);
    Bytes.copyLoosely(source, from, buffer, size, length);
    size += length;
  }

  /** Starts a field whose content, of this length, the caller writes next. */
  public void start(int tag, int length) {
    header(tag, length, length);
  }

  public void raw(byte[] source) {
    raw(source, 0, source.length);
  }

  public void raw(WireOutput source) {
    raw(source.buffer, 0, source.size);
  }

  public void raw(byte[] source, int from, int length) {
    reserve(length);
    System.arraycopy(source, from, buffer, size, length);
    size += length;
  }

  /** A packed field of the first {@code count} values, left out when there are none. */
  public void packed(int tag, int[] values, int count) {
    if (count == 0) {
      return;
    }
    int content = open(tag);
    reserve(count * MOST_VARINT_BYTES);
    byte[] bytes = buffer;
    int at = size;
    for (int i = 0; i < count; i++) {
      at = put(bytes, at, values[i]);
    }
    size = at;
    close(content);
  }

  /** Starts a field whose length is not yet known. Pass the result to {@link #close}. */
  public int open(int tag) {
    reserve(3);
    size = put(buffer, size, tag) + 1;
    return size;
  }

  /** The buffer, with room for this many bytes that the caller will {@link #put} there. */
  public byte[] room(int bytes) {
    reserve(bytes);
    return buffer;
  }

  /** Closes a field whose content the caller has put into the buffer, up to here. */
  public void close(int content, int end) {
    size = end;
    close(content);
  }

  public void close(int content) {
    int length = size - content;
    if (length > 0x7F) {
      int extra = varintSize(length) - 1;
      reserve(extra);
      System.arraycopy(buffer, content, buffer, content + extra, length);
      size += extra;
    }
    put(buffer, content - 1, length);
  }

  private void header(int tag, int value, int following) {
    byte[] bytes = room(1 + varintSize(value) + following);
    bytes[size] = (byte) tag;
    size = put(bytes, size + 1, value);
  }

  /** Stores a varint, and returns where it ends. */
  public static int put(byte[] bytes, int from, int value) {
    int at = from;
    int rest = value;
    if ((rest & ~0x7F) != 0) {
      bytes[at++] = (byte) (rest | 0x80);
      for (rest >>>= 7; (rest & ~0x7F) != 0; rest >>>= 7) {
        bytes[at++] = (byte) (rest | 0x80);
      }
    }
    bytes[at] = (byte) rest;
    return at + 1;
  }

  private void reserve(int bytes) {
    if (bytes > buffer.length - size) {
      grow((long) size + bytes);
    }
  }

  private void grow(long needed) {
    requireFrameSize(needed);
    long doubled = Math.max(needed, 2L * buffer.length);
    buffer = Arrays.copyOf(buffer, (int) Math.min(doubled, Limits.FRAME_BYTES));
  }

  public static void requireFrameSize(long bytes) {
    if (bytes > Limits.FRAME_BYTES) {
      throw new FrameFull("more than the " + Limits.FRAME_BYTES + " bytes of a frame");
    }
  }
}
