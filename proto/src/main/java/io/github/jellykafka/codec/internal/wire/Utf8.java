package io.github.jellykafka.codec.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.UnsafeByteOperations;
import io.github.jellykafka.codec.JellyException;

/** Refuses what is not Unicode, which the JDK's fast conversions would replace without a word. */
public final class Utf8 {
  private static final long HIGH_BITS = 0x8080808080808080L;

  private Utf8() {}

  public static byte[] encode(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))) {
        requirePairs(text);
        break;
      }
    }
    return text.getBytes(UTF_8);
  }

  /** The text of bytes that are valid, and that the caller may know to be ASCII. */
  @SuppressWarnings("deprecation") // It merely copies, and is small enough to be inlined.
  public static String decode(byte[] bytes, int from, int length, boolean ascii) {
    return ascii ? new String(bytes, 0, from, length) : new String(bytes, from, length, UTF_8);
  }

  /** Whether a range of bytes is UTF-8. */
  public static boolean isValid(byte[] bytes, int from, int to) {
    return isAscii(bytes, from, to)
        || UnsafeByteOperations.unsafeWrap(bytes, from, to - from).isValidUtf8();
  }

  public static boolean isAscii(byte[] bytes, int from, int to) {
    long all = 0;
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      all |= Bytes.word(bytes, at);
    }
    return ((all | Bytes.word(bytes, at, to - at)) & HIGH_BITS) == 0;
  }

  private static void requirePairs(String text) {
    for (int i = 0; i < text.length(); ) {
      int point = text.codePointAt(i);
      if (Character.getType(point) == Character.SURROGATE) {
        throw new JellyException(
            "character %d is the lone surrogate U+%X, which UTF-8 cannot hold"
                .formatted(i + 1, point));
      }
      i += Character.charCount(point);
    }
  }
}
