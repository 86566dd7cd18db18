package io.github.jellykafka.codec.internal.terms;

import static io.github.jellykafka.codec.internal.terms.TermTable.EMPTY;
import static io.github.jellykafka.codec.internal.terms.TermTable.FROM;
import static io.github.jellykafka.codec.internal.terms.TermTable.HASH;
import static io.github.jellykafka.codec.internal.terms.TermTable.KIND_MASK;
import static io.github.jellykafka.codec.internal.terms.TermTable.META;
import static io.github.jellykafka.codec.internal.terms.TermTable.NONE;
import static io.github.jellykafka.codec.internal.terms.TermTable.REFERENCE_SHIFT;
import static io.github.jellykafka.codec.internal.terms.TermTable.SPARE_BYTES;
import static io.github.jellykafka.codec.internal.terms.TermTable.USUAL_SPLIT;
import static io.github.jellykafka.codec.internal.terms.TermTable.WIDTH;

/**
 * Copies terms of finished tables into a builder. The builder takes over the first shared table
 * that it meets, whose terms then need no copying.
 */
@SuppressWarnings("ReferenceEquality") // Tables have no other equality.
final class TermCopier {
  private final TermTableBuilder target;

  /** The ids in the target of the terms that were copied from {@link #lastSource}. */
  private final IdMap copies = new IdMap();

  private TermTable lastSource = EMPTY;

  TermCopier(TermTableBuilder target) {
    this.target = target;
  }

  /** What an id becomes when its table is copied whole. Shared terms and none keep theirs. */
  static int moved(int id, int shift) {
    return id + (shift & (-id >> 31));
  }

  /** One term, and what it refers to. Each is copied once while the source stays the same. */
  int copy(TermTable source, int id) {
    if (source != lastSource) {
      lastSource = source;
      copies.startOn(source);
      shareWith(source);
    }
    if (id == NONE || (id < 0 && target.shared == source.shared)) {
      return id;
    }
    int known = copies.get(id);
    return known != NONE ? known : copyNew(source, id);
  }

  /** Whether {@link #copyAll} can take this table. */
  boolean canCopyAll(TermTable source) {
    return target.shared == EMPTY || source.shared == EMPTY || target.shared == source.shared;
  }

  /**
   * Copies all terms, which is much faster than most of them one by one. Returns how far their ids
   * have {@linkplain #moved moved}.
   */
  int copyAll(TermTable source) {
    shareWith(source);
    int byteShift = target.append(source.bytes, 0, source.bytes.length - SPARE_BYTES);
    int first = target.setAside(source.count - 1);
    int shift = first - 1;
    int[] entries = target.entries;
    System.arraycopy(source.entries, WIDTH, entries, WIDTH * first, WIDTH * (source.count - 1));
    for (int at = WIDTH * first; at < WIDTH * target.count; at += WIDTH) {
      int kind = entries[at + META] & KIND_MASK;
      if (kind != TermKind.LANGUAGE) {
        int reference = entries[at + META] >> REFERENCE_SHIFT;
        entries[at + META] += (moved(reference, shift) - reference) << REFERENCE_SHIFT;
      }
      if (kind == TermKind.TRIPLE) {
        int predicate = at + Position.PREDICATE.index;
        int object = at + Position.OBJECT.index;
        entries[predicate] = moved(entries[predicate], shift);
        entries[object] = moved(entries[object], shift);
      } else {
        entries[at + FROM] += byteShift;
      }
    }
    return shift;
  }

  /** The target has started afresh. */
  void clear() {
    // Storing a reference costs the collector more than comparing it.
    if (lastSource != EMPTY) {
      lastSource = EMPTY;
    }
  }

  private void shareWith(TermTable source) {
    if (target.shared == EMPTY) {
      target.shared = source.shared;
    }
  }

  private int copyNew(TermTable source, int id) {
    int kind = source.kind(id);
    int reference = source.reference(id);
    if (kind != TermKind.LANGUAGE) {
      reference = copy(source, reference);
    }
    int copy;
    if (kind == TermKind.TRIPLE) {
      int predicate = copy(source, source.part(id, Position.PREDICATE));
      copy = target.triple(reference, predicate, copy(source, source.part(id, Position.OBJECT)));
    } else {
      int length = source.length(id);
      int from = target.append(source.bytes(id), source.from(id), length);
      copy = target.add(kind | (source.field(id, META) & USUAL_SPLIT), reference, from, length);
      target.entries[WIDTH * copy + HASH] = source.field(id, HASH);
    }
    copies.put(id, copy);
    return copy;
  }
}
