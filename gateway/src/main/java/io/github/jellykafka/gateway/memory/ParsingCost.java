package io.github.jellykafka.gateway.memory;

import io.github.jellykafka.rdf.RdfSyntax;

/**
 * The heap that a parser takes before it hands over any statement. Most syntaxes stream, and their
 * statements are counted as they come.
 */
public final class ParsingCost {
  /** A list in Turtle, or the tree of an XML literal, takes up to some 30 times its text. */
  private static final int LIKELY_GROWTH = 32;

  private ParsingCost() {}

  /**
   * From a scan of the document. It says nothing of one that is not valid: the parser will.
   *
   * @param maxBytes the most that XML entities may add
   */
  public static long needed(RdfSyntax syntax, byte[] document, int maxBytes) {
    return switch (syntax) {
      case JSONLD -> JsonLdCost.of(document);
      case RDFXML, TRIX -> XmlCost.of(document, maxBytes);
      case JELLY -> JellyCost.ofDocument(document);
      default -> 0;
    };
  }

  /** From its size alone. */
  public static long likely(byte[] document) {
    return (long) LIKELY_GROWTH * document.length;
  }
}
