package io.github.jellykafka.codec;

/** Chooses where an IRI's prefix ends. The choice depends on the IRI alone. */
final class IriSplit {
  /** A stem with more digits than this is a date or a hash, which few other IRIs share. */
  private static final int STEM_DIGITS = 2;

  private IriSplit() {}

  /**
   * The prefix's length in bytes: up to the last delimiter, and on over the stem of a numbered name
   * such as {@code obs1353} or {@code CL_0000051}. It is 0 for an IRI that is written whole.
   */
  static int of(byte[] iri) {
    int length = iri.length;
    if (length > Limits.SPLIT_IRI_BYTES) {
      return 0;
    }
    int number = length;
    while (number > 0 && isDigit(iri[number - 1])) {
      number--;
    }
    int digits = 0;
    int name = number;
    while (name > 0 && iri[name - 1] != '/' && iri[name - 1] != '#') {
      digits += isDigit(iri[--name]) ? 1 : 0;
    }
    if (name == 0) {
      return afterLastColon(iri);
    }
    boolean numbered = length - number >= 2 && digits <= STEM_DIGITS;
    return numbered ? number : name;
  }

  private static int afterLastColon(byte[] iri) {
    int name = iri.length;
    while (name > 0 && iri[name - 1] != ':') {
      name--;
    }
    return name;
  }

  private static boolean isDigit(byte character) {
    return character >= '0' && character <= '9';
  }
}
