package io.github.jellykafka.rdf;

import io.github.jellykafka.codec.internal.terms.TermTable;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ref.WeakReference;
import java.util.Arrays;

/** UTF-8 text that is being put together. */
public final class TextBuffer {
  private static final int LEAST_BYTES = 256;

  /** A sink has a buffer for each partition, so an idle one must be small. */
  private static final int KEPT_BYTES = 256 << 10;

  private static final byte[] NO_BYTES = {};
  private static final WeakReference<byte[]> NOTHING_RELEASED = new WeakReference<>(NO_BYTES);

  /** Has a word to spare after the text, so that the text can be read in whole words. */
  private byte[] bytes = NO_BYTES;

  private int size;

  /** Room that was let go, which serves again unless the collector has taken it. */
  private WeakReference<byte[]> released = NOTHING_RELEASED;

  /** Empties the buffer, and lets go of the room that a long text needed. */
  void clear() {
    if (bytes.length > KEPT_BYTES) {
      released = new WeakReference<>(bytes);
      bytes = NO_BYTES;
    }
    size = 0;
  }

  public int size() {
    return size;
  }

  /** A copy of the text from an earlier size on. */
  public byte[] copyFrom(int from) {
    return Arrays.copyOfRange(bytes, from, size);
  }

  /** Copies the text from an earlier size on, or as much as is wanted, and returns the count. */
  public int copyTo(int from, byte[] target, int at, int wanted) {
    int count = Math.min(wanted, size - from);
    System.arraycopy(bytes, from, target, at, count);
    return count;
  }

  void writeTo(OutputStream out) throws IOException {
    out.write(bytes, 0, size);
  }

  public TextBuffer ascii(char c) {
    reserve(1);
    bytes[size++] = (byte) c;
    return this;
  }

  public TextBuffer ascii(String text) {
    reserve(text.length());
    for (int i = 0; i < text.length(); i++) {
      bytes[size + i] = (byte) text.charAt(i);
    }
    size += text.length();
    return this;
  }

  public TextBuffer append(byte[] source) {
    return append(source, 0, source.length);
  }

  TextBuffer append(byte[] source, int from, int to) {
    reserve(to - from);
    System.arraycopy(source, from, bytes, size, to - from);
    size += to - from;
    return this;
  }

  /** Adds a term's text as it is, without escapes. */
  void appendText(TermTable terms, int id) {
    reserve(terms.textLength(id));
    size = terms.copyText(id, bytes, size);
  }

  /** Adds again what stands between two earlier sizes. */
  void repeat(int from, int to) {
    append(bytes, from, to);
  }

  /** Takes out what stands between two earlier sizes. */
  void remove(int from, int to) {
    System.arraycopy(bytes, to, bytes, from, size - to);
    size -= to - from;
  }

  /** Goes back to an earlier size. */
  void cutTo(int earlierSize) {
    size = earlierSize;
  }

  /** The array that holds the text, until more is added. */
  byte[] array() {
    return bytes;
  }

  /** Makes room for this many more bytes. */
  void reserve(int count) {
    if (count > bytes.length - Long.BYTES - size) {
      grow(count);
    }
  }

  private void grow(int count) {
    int needed = Math.addExact(size + Long.BYTES, count);
    byte[] earlier = released.get();
    if (bytes.length == 0 && earlier != null && earlier.length >= needed) {
      bytes = earlier;
    } else {
      bytes = Arrays.copyOf(bytes, Math.max(needed, 2 * bytes.length + LEAST_BYTES));
    }
  }
}
