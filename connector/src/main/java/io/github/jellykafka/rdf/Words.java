package io.github.jellykafka.rdf;

import io.github.jellykafka.codec.internal.wire.Bytes;

/**
 * Searches bytes eight at a time. Arrays must have that many to spare after the part in use. A
 * search gives {@code to} if it finds nothing.
 */
final class Words {
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private Words() {}

  /** The first angle bracket, backslash, space or control character. */
  static int endOfPlainIri(byte[] bytes, int from, int to) {
    for (int i = from; i < to; i += Long.BYTES) {
      long word = Bytes.word(bytes, i);
      long found = below(word, '!') | either(word, '<', '>') | equal(word, '\\');
      if (found != 0) {
        return first(found, i, to);
      }
    }
    return to;
  }

  /** The first such quote, backslash, or control character up to the carriage return. */
  static int endOfPlainString(byte[] bytes, int from, int to, int quote) {
    for (int i = from; i < to; i += Long.BYTES) {
      long word = Bytes.word(bytes, i);
      long found = below(word, '\r' + 1) | equal(word, quote) | equal(word, '\\');
      if (found != 0) {
        return first(found, i, to);
      }
    }
    return to;
  }

  /** The first line feed or carriage return. */
  static int lineBreak(byte[] bytes, int from, int to) {
    for (int i = from; i < to; i += Long.BYTES) {
      long word = Bytes.word(bytes, i);
      long found = equal(word, '\n') | equal(word, '\r');
      if (found != 0) {
        return first(found, i, to);
      }
    }
    return to;
  }

  /** For two characters that differ in one bit. */
  static long either(long word, int first, int second) {
    return equal(word | ((first ^ second) * ONES), first | second);
  }

  static long equal(long word, int character) {
    return below(word ^ (character * ONES), 1);
  }

  /** Marks the first byte below an ASCII character with its high bit. Later marks mean nothing. */
  static long below(long word, int character) {
    return (word - character * ONES) & ~word & HIGH_BITS;
  }

  static int first(long marks, int wordStart, int to) {
    return Math.min(to, wordStart + (Long.numberOfTrailingZeros(marks) >>> 3));
  }
}
