package io.github.jellykafka.rdf;

import io.github.jellykafka.codec.internal.wire.Bytes;

/**
 * Finds the bytes that need an escape, eight at a time. Arrays must have that many to spare.
 *
 * <p>Subtracting n from each byte of a word sets the high bit of those below n. The borrow can set
 * it in later bytes too, which does no harm, since only the first find is used.
 */
final class Escapes {
  private static final long EACH = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x80 * EACH;

  private Escapes() {}

  /** The first quote, backslash or control character, or {@code to} if there is none. */
  static int firstInString(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at += Long.BYTES) {
      long word = Bytes.word(bytes, at);
      long found = below(word, ' ') | equal(word, '"') | equal(word, '\\') | equal(word, 0x7F);
      if (amongAscii(found, word) != 0) {
        return Math.min(to, at + index(amongAscii(found, word)));
      }
    }
    return to;
  }

  /** The first byte that {@link TermRules#isBarredFromIris}, or {@code to} if there is none. */
  static int firstInIri(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at += Long.BYTES) {
      long word = Bytes.word(bytes, at);
      long found =
          below(word, ' ' + 1)
              | either(word, '<', '>')
              | either(word, '\\', '^')
              | either(word, '|', '}')
              | equal(word, '{')
              | equal(word, '"')
              | equal(word, '`');
      if (amongAscii(found, word) != 0) {
        return Math.min(to, at + index(amongAscii(found, word)));
      }
    }
    return to;
  }

  private static long below(long word, int limit) {
    return word - limit * EACH;
  }

  private static long equal(long word, int character) {
    return below(word ^ (character * EACH), 1);
  }

  /** For two characters that differ in one bit. */
  private static long either(long word, int first, int second) {
    return equal(word | ((first ^ second) * EACH), first | second);
  }

  private static long amongAscii(long found, long word) {
    return found & ~word & HIGH_BITS;
  }

  private static int index(long highBits) {
    return Long.numberOfTrailingZeros(highBits) / Byte.SIZE;
  }
}
