package io.github.jellykafka.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The JDK's fast UTF-8 conversions, which replace what is malformed, made to refuse it. */
final class Utf8 {
  private static final char REPLACEMENT = 0xFFFD;

  private Utf8() {}

  static byte[] encode(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))) {
        requirePairs(text);
        break;
      }
    }
    return text.getBytes(UTF_8);
  }

  /** The text, or null if the bytes are not UTF-8. */
  static @Nullable String decode(byte[] bytes, int from, int length) {
    String text = new String(bytes, from, length, UTF_8);
    if (text.indexOf(REPLACEMENT) < 0) {
      return text;
    }
    byte[] again = text.getBytes(UTF_8);
    return Arrays.equals(again, 0, again.length, bytes, from, from + length) ? text : null;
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
