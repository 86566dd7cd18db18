package io.github.jellykafka.codec.internal.tables;

import io.github.jellykafka.codec.internal.terms.TermTable;
import io.github.jellykafka.codec.internal.wire.Bytes;

/**
 * Finds a shared name that is a whole IRI, given that IRI as its usual prefix and name. A decoded
 * IRI then never needs to be joined.
 */
final class SplitIndex {
  private static final int SLOTS_PER_NAME = 16;

  private final TermTable shared;

  /** Open addressing. A slot is 0, or has a key in its high half and a name's id in the low. */
  private final long[] slots;

  /** A bit for the hash of each name, or of its part after the prefix. */
  private final long[] nameBits;

  /** Indexes the table's first terms, which are its names. */
  SplitIndex(TermTable shared, int names) {
    this.shared = shared;
    this.slots = new long[Integer.highestOneBit(Math.max(1, names)) * SLOTS_PER_NAME];
    this.nameBits = new long[Integer.highestOneBit(Math.max(1, names)) * 2];
    for (int id = 1; id <= names; id++) {
      byte[] bytes = shared.bytes(id);
      int from = shared.from(id);
      int to = from + shared.length(id);
      int split = from + IriSplit.of(bytes, from, to);
      note(Bytes.hash(bytes, from, to));
      if (split > from) {
        note(Bytes.hash(bytes, split, to));
        place(key(Bytes.hash(bytes, from, split), Bytes.hash(bytes, split, to)), id);
      }
    }
  }

  /** The id of the name that spells this IRI, whose two parts have these hashes, or 0. */
  int find(TermTable terms, int iri, int headHash, int hash) {
    int key = key(headHash, hash);
    int mask = slots.length - 1;
    for (int slot = key & mask; slots[slot] != 0; slot = (slot + 1) & mask) {
      int id = (int) slots[slot];
      if ((int) (slots[slot] >>> Integer.SIZE) == key
          && terms.hasText(iri, shared.bytes(id), shared.from(id), shared.length(id))) {
        return id;
      }
    }
    return 0;
  }

  /** False if no shared name is or ends in the name with this hash, as is true of most. */
  boolean mayHold(int hash) {
    return (nameBits[wordOf(hash)] & 1L << hash) != 0;
  }

  private void note(int hash) {
    nameBits[wordOf(hash)] |= 1L << hash;
  }

  /** A hash's low six bits choose the bit, and those above them the word. */
  private int wordOf(int hash) {
    return (hash >>> 6) & (nameBits.length - 1);
  }

  private static int key(int prefixHash, int nameHash) {
    return 31 * prefixHash + nameHash;
  }

  private void place(int key, int id) {
    int slot = key & (slots.length - 1);
    while (slots[slot] != 0) {
      slot = (slot + 1) & (slots.length - 1);
    }
    slots[slot] = (long) key << Integer.SIZE | id;
  }
}
