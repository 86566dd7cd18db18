package io.github.jellykafka.codec;

import org.jspecify.annotations.Nullable;

/** Gives IRIs their codes within one frame, without touching the bytes of those it has met. */
final class IriCoder {
  private static final int MOST_SLOTS = 1 << 13;

  private final WriterTables tables;
  private final @Nullable IriIndex shared;
  private final @Nullable UsedIds used;
  private final @Nullable String[] keys;
  private final long[] codes;
  private final int shift;

  /**
   * A coder lives for one frame: storing references into a young array is several times cheaper for
   * the garbage collector than into a reused one.
   *
   * @param codes reusable room, from {@link #room}
   */
  IriCoder(WriterTables tables, @Nullable StoredTables stored, int statements, long[] codes) {
    int slots = Math.min(MOST_SLOTS, Integer.highestOneBit(statements | 8) * 4);
    this.tables = tables;
    this.shared = stored == null ? null : stored.tables().forWriters().names();
    this.used = stored == null ? null : stored.usedNames;
    this.keys = new String[slots];
    this.codes = codes;
    this.shift = Integer.numberOfLeadingZeros(slots) + 1;
  }

  static long[] room() {
    return new long[MOST_SLOTS];
  }

  int code(String iri) {
    if (shared != null && used != null) {
      int id = shared.get(iri);
      if (id != 0) {
        used.mark(id);
        return id;
      }
    }
    return localCode(iri);
  }

  private int localCode(String iri) {
    int hash = iri.hashCode();
    int slot = IriIndex.spread(hash) >>> shift;
    long known = codes[slot];
    if ((int) (known >>> Integer.SIZE) == hash && iri.equals(keys[slot])) {
      return (int) known;
    }
    int code = tables.iri(iri);
    keys[slot] = iri;
    codes[slot] = (long) hash << Integer.SIZE | code;
    return code;
  }
}
