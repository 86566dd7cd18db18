package io.github.jellykafka.rdf;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.codec.internal.wire.Utf8;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The part of a UTF-8 document that a parser is looking at. It shows only whole, valid characters.
 *
 * <p>Looking further ahead may replace the array, but an index keeps its meaning until the next
 * {@link #release}. So a term is scanned once, however its bytes arrive.
 */
final class TextWindow {
  static final int END = -1;
  static final int SPARE_BYTES = Long.BYTES;

  private static final int FIRST_BYTES = 2 << 10;
  private static final int READ_BYTES = 64 << 10;
  private static final int USUAL_BYTES = 4 * READ_BYTES;

  /** What is left is moved to the front once it is so little that moving it is cheap. */
  private static final int CHEAP_MOVE_BYTES = 512;

  private static final int LONGEST_CHARACTER = 4;

  byte[] bytes;

  /** The next byte to parse. */
  int position;

  /** The end of the valid text. An incomplete or bad character may follow. */
  int limit;

  private @Nullable InputStream in;
  private int filled;
  private boolean badBytes;
  private int released;
  private int moveAt = Integer.MAX_VALUE;

  // The place of the first byte in the document, and the line breaks that the parser has passed.
  private long firstLine = 1;
  private long firstColumn = 1;
  private long breaks;
  private boolean afterReturn;

  TextWindow(InputStream in) {
    this.in = in;
    this.bytes = new byte[FIRST_BYTES + SPARE_BYTES];
  }

  /** A text that is all there, in an array with {@link #SPARE_BYTES} after it. */
  TextWindow(byte[] text, int length) {
    bytes = text;
    filled = length;
    validate();
  }

  static boolean isBreak(int character) {
    return character == '\n' || character == '\r';
  }

  /** The byte at an index up to the limit, from 0 to 255, or {@link #END}. */
  int peek(int index) throws IOException {
    return index < limit || more() ? bytes[index] & 0xFF : END;
  }

  /** Moves the limit on; false at the end of the document. */
  boolean more() throws IOException {
    int before = limit;
    while (limit == before) {
      if (badBytes || (in == null && limit < filled)) {
        throw error(limit, StrictReader.badBytes(UTF_8));
      }
      if (in == null) {
        return false;
      }
      read(in);
    }
    moveAt = Math.min(limit - CHEAP_MOVE_BYTES, USUAL_BYTES / 2);
    return true;
  }

  /** Lets go of all before the position. */
  void release() {
    if (position > moveAt) {
      moveToFront();
    }
    released = position;
  }

  /** Counts the line break at an index. The parser reports each one that it passes, in order. */
  void countBreak(int index) {
    breaks += endsLine(index) ? 1 : 0;
  }

  /** The number of lines that have ended. */
  long breaks() {
    return breaks;
  }

  RdfException error(int index, String problem) {
    long line = firstLine;
    for (int i = 0; i < index; i++) {
      line += isBreak(bytes[i]) && endsLine(i) ? 1 : 0;
    }
    return RdfException.at(line, column(index), problem);
  }

  /** The character that starts at an index below the limit. */
  int codePointAt(int index) {
    return text(index, index + characterLength(bytes[index])).codePointAt(0);
  }

  String text(int from, int to) {
    return new String(bytes, from, to - from, UTF_8);
  }

  /** The number of bytes of a character, by its first. */
  static int characterLength(byte first) {
    return first >= 0 ? 1 : Integer.numberOfLeadingZeros(~first << 24);
  }

  /** False for the line feed that only completes a carriage return. */
  private boolean endsLine(int index) {
    return bytes[index] == '\r' || !(index == 0 ? afterReturn : bytes[index - 1] == '\r');
  }

  private long column(int index) {
    long characters = 0;
    for (int i = index - 1; i >= 0; i--) {
      if (isBreak(bytes[i])) {
        return 1 + characters;
      }
      characters += continuesCharacter(bytes[i]) ? 0 : 1;
    }
    return firstColumn + characters;
  }

  private void read(InputStream source) throws IOException {
    if (limit - released > Limits.TERM_LENGTH) {
      throw error(released, Limits.TOO_LONG);
    }
    int capacity = bytes.length - SPARE_BYTES;
    if (filled == capacity) {
      capacity = Math.min(2 * capacity, released + Limits.TERM_LENGTH + READ_BYTES);
      bytes = Arrays.copyOf(bytes, capacity + SPARE_BYTES);
    }
    int count = source.read(bytes, filled, Math.min(capacity - filled, READ_BYTES));
    if (count < 0) {
      in = null;
      return;
    }
    filled += count;
    validate();
    // The buffer starts small for the sake of small documents, and grows while reads fill it.
    if (filled == capacity && capacity < USUAL_BYTES) {
      bytes = Arrays.copyOf(bytes, 2 * capacity + SPARE_BYTES);
    }
  }

  private void validate() {
    int last = filled - 1;
    while (last > Math.max(limit, filled - LONGEST_CHARACTER) && continuesCharacter(bytes[last])) {
      last--;
    }
    int end = last >= limit && last + characterLength(bytes[last]) > filled ? last : filled;
    if (Utf8.isValid(bytes, limit, end)) {
      limit = end;
    } else {
      ByteBuffer unread = ByteBuffer.wrap(bytes, limit, end - limit);
      UTF_8.newDecoder().decode(unread, CharBuffer.allocate(end - limit), true);
      limit = unread.position();
      badBytes = true;
    }
  }

  private void moveToFront() {
    if (position > 0) {
      firstLine = 1 + breaks;
      firstColumn = column(position);
      afterReturn = bytes[position - 1] == '\r';
    }
    filled -= position;
    limit -= position;
    boolean roomy = bytes.length > 2 * USUAL_BYTES && filled < USUAL_BYTES;
    byte[] front = roomy ? new byte[USUAL_BYTES + SPARE_BYTES] : bytes;
    System.arraycopy(bytes, position, front, 0, filled);
    bytes = front;
    position = 0;
    moveAt = Integer.MAX_VALUE;
  }

  private static boolean continuesCharacter(byte b) {
    return (b & 0xC0) == 0x80;
  }
}
