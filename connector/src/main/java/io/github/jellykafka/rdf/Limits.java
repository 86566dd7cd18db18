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

  /** A line of N-Triples or N-Quads in bytes, or a token of Turtle or TriG in characters. */
  static final int TERM_LENGTH = 64 << 20;

  /** A batch is handed over once it takes this many bytes. */
  static final int BATCH_BYTES = 256 << 10;

  private Limits() {}

  static RdfException tooDeep(int limit, long line, long column) {
    return RdfException.at(line, column, "Nested deeper than the limit of " + limit + " levels");
  }

  static RdfException tooLong(long line, long column) {
    return RdfException.at(
        line, column, "A line or term is longer than the limit of " + (TERM_LENGTH >> 20) + " MiB");
  }
}
