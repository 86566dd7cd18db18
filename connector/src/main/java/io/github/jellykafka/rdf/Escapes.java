package io.github.jellykafka.rdf;

import static io.github.jellykafka.rdf.Words.below;
import static io.github.jellykafka.rdf.Words.either;
import static io.github.jellykafka.rdf.Words.equal;

import io.github.jellykafka.codec.internal.wire.Bytes;

/** Finds the bytes that need an escape, eight at a time. Arrays must have that many to spare. */
final class Escapes {
  private Escapes() {}

  /** The first quote, backslash or control character, or {@code to} if there is none. */
  static int firstInString(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at += Long.BYTES) {
      long word = Bytes.word(bytes, at);
      long found = below(word, ' ') | equal(word, '"') | equal(word, '\\') | equal(word, 0x7F);
      if (found != 0) {
        return Words.first(found, at, to);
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
      if (found != 0) {
        return Words.first(found, at, to);
      }
    }
    return to;
  }
}
