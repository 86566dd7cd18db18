package io.github.jellykafka.rdf;

import io.github.jellykafka.codec.internal.terms.BlankNodes;
import org.jspecify.annotations.Nullable;

/**
 * How the blank nodes of one document are labelled. Stores hold these labels, so no release may
 * change them. Thread-safe.
 */
final class Labels {
  private final boolean kept;
  private @Nullable String scope;

  /**
   * Labels in a scope, or in a fresh one if it is null.
   *
   * @param kept whether the labels that the document gives stay without the scope
   */
  Labels(@Nullable String scope, boolean kept) {
    this.scope = scope;
    this.kept = kept;
  }

  /** What follows the scope for a node without a label, by its number in the document. */
  static String anonymous(long number) {
    return "-" + Long.toString(number, Character.MAX_RADIX);
  }

  boolean areKept() {
    return kept;
  }

  /** A fresh one is made on first use, since that takes longer than parsing a small document. */
  synchronized String scope() {
    if (scope == null) {
      scope = BlankNodes.freshScope();
    }
    return scope;
  }

  /** What stands before the labels that the document gives. */
  String prefix() {
    return kept ? "" : scope();
  }

  /** The label of the node that a text spells so. */
  String of(String spelling) {
    if (kept) {
      return BlankLabels.read(spelling);
    }
    // A single hyphen after the scope is reserved for anonymous nodes.
    return spelling.startsWith("-") ? scope() + '-' + spelling : scope() + spelling;
  }
}
