package io.github.jellykafka.rdf;

/** What a document may ask of the stack and the heap. */
final class Limits {
  /** Triple terms within triple terms: the codec's limit. */
  static final int TRIPLE_TERM_DEPTH = io.github.jellykafka.codec.Limits.NESTING;

  /** Characters in an integer or decimal: the codec's limit. */
  static final int NUMBER_LENGTH = io.github.jellykafka.codec.Limits.NUMBER_LENGTH;

  /** Turtle's brackets and lists within each other. */
  static final int NESTING = 256;

  /** JSON values within each other. The JSON-LD processor takes some 4 KB of stack for each. */
  static final int JSON_NESTING = 100;

  /** The bytes of a line of N-Triples or N-Quads, or of a term of Turtle or TriG. */
  static final int TERM_LENGTH = 64 << 20;

  /** A batch is handed over once it takes this many bytes. */
  static final int BATCH_BYTES = 256 << 10;

  static final String TOO_LONG =
      "A line or term is longer than the limit of " + (TERM_LENGTH >> 20) + " MiB";
  static final String NUMBER_TOO_LONG =
      "A number is longer than the limit of " + NUMBER_LENGTH + " characters";
  static final String TRIPLE_TERMS_TOO_DEEP =
      "Triple terms are nested deeper than the limit of " + TRIPLE_TERM_DEPTH;

  private Limits() {}

  static String tooDeep(int limit) {
    return "Nested deeper than the limit of " + limit + " levels";
  }
}
