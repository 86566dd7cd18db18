package io.github.jellykafka.rdf;

import io.github.jellykafka.codec.internal.terms.TermTable;
import java.util.Arrays;

/**
 * Remembers how terms were spelled, so that each is checked and escaped once. A batch's own term is
 * copied from its first place in the text. A shared term's spelling outlasts the text.
 */
final class Spellings {
  /** Spelling one term costs about as much as making room for this many. */
  private static final int SLOTS_PER_SPELLING = 32;

  private static final int KEPT_TERMS = 1 << 14;
  private static final int[] NO_RANGES = {};
  private static final byte[][] NO_SPELLINGS = {};

  private final TextBuffer text;

  /** For each own id, where its spelling starts and ends in the text; two zeros if it has none. */
  private int[] ranges = NO_RANGES;

  private TermTable sharedTable = TermTable.EMPTY;

  /** By the id in the shared table. Empty until it pays, which for one small record is never. */
  private byte[][] shared = NO_SPELLINGS;

  private int sharedSpelled;

  Spellings(TextBuffer text) {
    this.text = text;
  }

  /** Prepares for the ids of this table, in a text that has been emptied. */
  @SuppressWarnings("ReferenceEquality") // Tables have no other equality.
  void startOn(TermTable terms) {
    if (ranges.length < 2 * terms.count()) {
      ranges = new int[2 * terms.count()];
    } else {
      Arrays.fill(ranges, 0, 2 * terms.count(), 0);
    }
    if (terms.shared() != sharedTable) {
      sharedTable = terms.shared();
      forgetShared();
    }
  }

  /** Lets go of the room that a large batch needed. */
  void end() {
    if (ranges.length > 2 * KEPT_TERMS) {
      ranges = NO_RANGES;
    }
  }

  void forgetShared() {
    shared = NO_SPELLINGS;
    sharedSpelled = 0;
  }

  /** Adds the term's spelling to the text, if it is known. */
  boolean repeat(int id) {
    if (id < 0) {
      byte[] known = -id < shared.length ? shared[-id] : null;
      if (known != null) {
        text.append(known);
      }
      return known != null;
    }
    int end = ranges[2 * id + 1];
    if (end != 0) {
      text.repeat(ranges[2 * id], end);
    }
    return end != 0;
  }

  /** Notes that the text from this earlier size on is the term's spelling. */
  void remember(int id, int start) {
    if (id >= 0) {
      ranges[2 * id] = start;
      ranges[2 * id + 1] = text.size();
    } else if (shared.length > 0) {
      shared[-id] = text.copyFrom(start);
    } else if (++sharedSpelled > sharedTable.count() / SLOTS_PER_SPELLING) {
      shared = new byte[sharedTable.count()][];
    }
  }
}
