package io.github.jellykafka.codec.internal.tables;

import io.github.jellykafka.codec.Limits;

/** Chooses where an IRI's prefix ends. The choice depends on the IRI alone. */
public final class IriSplit {
  /** A stem with more digits than this is a date or a hash, which few other IRIs share. */
  private static final int STEM_DIGITS = 2;

  private IriSplit() {}

  /**
   * The prefix's length in bytes: up to the last delimiter, and on over the stem of a numbered name
   * such as {@code obs1353} or {@code CL_0000051}. It is 0 for an IRI that is written whole.
   */
  public static int of(byte[] iri, int from, int to) {
    if (to - from > Limits.SPLIT_IRI_BYTES) {
      return 0;
    }
    int number = to;
    while (number > from && isDigit(iri[number - 1])) {
      number--;
    }
    int digits = 0;
    int name = number;
    while (name > from && iri[name - 1] != '/' && iri[name - 1] != '#') {
      digits += isDigit(iri[--name]) ? 1 : 0;
    }
    if (name == from) {
      return afterLastColon(iri, from, to) - from;
    }
    boolean numbered = to - number >= 2 && digits <= STEM_DIGITS;
    return (numbered ? number : name) - from;
  }

  private static int afterLastColon(byte[] iri, int from, int to) {
    int name = to;
    while (name > from && iri[name - 1] != ':') {
      name--;
    }
    return name;
  }

  private static boolean isDigit(byte character) {
    return character >= '0' && character <= '9';
  }
}
