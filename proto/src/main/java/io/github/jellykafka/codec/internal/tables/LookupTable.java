package io.github.jellykafka.codec.internal.tables;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.Limits;
import io.github.jellykafka.codec.internal.terms.IdMap;
import io.github.jellykafka.codec.internal.terms.TermKind;
import io.github.jellykafka.codec.internal.terms.TermTable;
import io.github.jellykafka.codec.internal.terms.TermTableBuilder;
import io.github.jellykafka.codec.internal.wire.IntList;
import io.github.jellykafka.codec.internal.wire.WireInput;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A reader's lookup table. Entries stay bytes until a term needs them: in the input if there is
 * only one, and otherwise in an arena that outlasts each frame.
 */
public final class LookupTable {
  private static final int UNSET = -1;
  private static final int INITIAL_ENTRIES = 64;
  private static final int INITIAL_BYTES = 1024;
  private static final int KEPT_BYTES = 1 << 20;
  private static final byte[] NO_BYTES = {};

  private final String name;
  private final WireInput in;
  private final boolean inInput;

  /** The latest term of the batch that was made of each entry. */
  private final IdMap madeTerms = new IdMap();

  private byte[] arena = NO_BYTES;
  private int used;

  // By id less one, less the shared entries. Only the first `count` have meaning.
  private int[] starts = new int[INITIAL_ENTRIES];
  private int[] lengths = new int[INITIAL_ENTRIES];
  private int count;

  private int capacity;
  private int lastId;
  private boolean startedImplicitly;
  private int sharedCount;

  /** The terms of the shared table that come before those of this one's shared entries. */
  private int sharedOffset;

  // The batch's latest packed entry: its first id, its size, and how far its bytes were moved.
  private int packedId;
  private int packedCount;
  private int packedShift;

  // The consecutive terms that its values have become: the first, and how many.
  private int firstReady;
  private int readyCount;

  LookupTable(String name, WireInput in, boolean inInput) {
    this.name = name;
    this.in = in;
    this.inInput = inInput;
  }

  /** The highest id that is set. */
  public int highestId() {
    return sharedCount + count;
  }

  /** Sets an entry to a range of the input. Id 0 follows the previous entry. */
  public void set(int statedId, int from, int to) {
    int index = open(statedId, 1);
    starts[index] = from + keep(from, to);
    lengths[index] = to - from;
  }

  /** Sets entries with consecutive ids to ranges of the input. */
  public void setAll(int statedId, IntList spans) {
    int entries = spans.size() / 2;
    int[] ranges = spans.array();
    int index = open(statedId, entries);
    int shift = keep(ranges[0], ranges[2 * entries - 1]);
    for (int i = 0; i < entries; i++) {
      starts[index + i] = ranges[2 * i] + shift;
      lengths[index + i] = ranges[2 * i + 1] - ranges[2 * i];
    }
    packedId = sharedCount + index + 1;
    packedCount = entries;
    packedShift = shift;
  }

  /** The entries with the ids 1 to {@code entries}, of a table without shared ones. */
  public List<String> leading(int entries) {
    List<String> values = new ArrayList<>();
    for (int id = 1; id <= entries; id++) {
      int index = indexOf(id);
      values.add(new String(inInput ? in.buffer() : arena, starts[index], lengths[index], UTF_8));
    }
    return values;
  }

  /** Forgets all entries but the shared ones, which have the lowest ids. */
  void reset(int tableSize, int offsetOfShared, int countOfShared) {
    capacity = tableSize;
    sharedOffset = offsetOfShared;
    sharedCount = countOfShared;
    startedImplicitly = false;
    lastId = 0;
    count = 0;
    used = 0;
    if (arena.length > KEPT_BYTES) {
      arena = NO_BYTES;
    }
    forgetTerms();
  }

  void forgetTerms() {
    madeTerms.clear();
    packedCount = 0;
    readyCount = 0;
  }

  /**
   * Makes a {@link TermKind#HEAD} of each value of the latest packed entry. Those are what a frame
   * is about to use, and one loop over them costs less than making each at its first use.
   */
  void makeReady(TermTableBuilder terms) {
    if (readyCount < packedCount) {
      int first = packedId - sharedCount - 1;
      firstReady = terms.addHeads(starts, lengths, first, packedCount, -packedShift);
      readyCount = packedCount;
    }
  }

  /** The term that {@link #makeReady} has made of an entry, or none. */
  int readyTerm(int id) {
    int index = id - packedId;
    return index >= 0 && index < readyCount ? firstReady + index : TermTable.NONE;
  }

  int sharedOrReadyTerm(int id) {
    return id <= sharedCount ? sharedTerm(id) : readyTerm(id);
  }

  /** Whether the first entry since the reset had id 0, which means another id after more frames. */
  boolean startedImplicitly() {
    return startedImplicitly;
  }

  /** The latest term that was made of an entry, or none. */
  int term(int id) {
    return id < 0 ? TermTable.NONE : madeTerms.get(id);
  }

  void remember(int id, int term) {
    madeTerms.put(id, term);
  }

  /** An entry as a term of its own, which is made at most once for a batch. */
  int asTerm(TermTableBuilder terms, int id, int kind) {
    int existing = sharedOrReadyTerm(id);
    if (existing != TermTable.NONE) {
      return existing;
    }
    int term = term(id);
    if (term == TermTable.NONE) {
      term = addTo(terms, id, kind, TermTable.NONE);
      remember(id, term);
    }
    return term;
  }

  /** An entry's term in the shared table, or none if the entry is not shared. */
  int sharedTerm(int id) {
    return id > 0 && id <= sharedCount ? -(sharedOffset + id) : TermTable.NONE;
  }

  /** Makes a term whose own bytes are an entry. Fails if that is not set. */
  int addTo(TermTableBuilder terms, int id, int kind, int head) {
    int shared = sharedTerm(id);
    int from;
    int length;
    if (shared != TermTable.NONE) {
      length = terms.length(shared);
      from = terms.append(terms.bytes(shared), terms.from(shared), length);
    } else {
      int index = indexOf(id);
      length = lengths[index];
      from = inInput ? starts[index] : terms.append(arena, starts[index], length);
    }
    return terms.add(kind, head, from, length);
  }

  private int indexOf(int id) {
    int index = id - sharedCount - 1;
    if (id <= sharedCount || index >= count || lengths[index] == UNSET) {
      throw in.damaged(
          "The %s id %s is used, but its entry is not set"
              .formatted(name, Integer.toUnsignedString(id)));
    }
    return index;
  }

  /** Checks the ids of new entries, unsets what they replace, and returns the first one's index. */
  private int open(int statedId, int entries) {
    packedCount = 0;
    readyCount = 0;
    int id = statedId == 0 ? lastId + 1 : statedId;
    startedImplicitly |= statedId == 0 && lastId == 0;
    if (id <= sharedCount || id > capacity - entries + 1) {
      throw badEntry(id > sharedCount && id <= capacity ? capacity + 1 : id);
    }
    int index = id - sharedCount - 1;
    if (index + entries > starts.length) {
      starts = Arrays.copyOf(starts, 2 * (index + entries));
      lengths = Arrays.copyOf(lengths, starts.length);
    }
    for (int replaced = index; replaced < Math.min(count, index + entries); replaced++) {
      lengths[replaced] = UNSET;
      remember(sharedCount + replaced + 1, TermTable.NONE);
    }
    if (index + entries > count) {
      Arrays.fill(lengths, count, inInput ? Math.max(count, index) : index + entries, UNSET);
      count = index + entries;
    }
    lastId = id + entries - 1;
    return index;
  }

  /** Makes a range of the input last, and returns how far from there it now is. */
  private int keep(int from, int to) {
    if (inInput) {
      return 0;
    }
    if (to - from > arena.length - used) {
      makeRoom(to - from);
    }
    System.arraycopy(in.buffer(), from, arena, used, to - from);
    used += to - from;
    return used - to;
  }

  private JellyException badEntry(int id) {
    return in.damaged(
        id > 0 && id <= sharedCount
            ? "The %s entry %d would overwrite a shared one".formatted(name, id)
            : "The %s entry %s is beyond the table's size of %d"
                .formatted(name, Integer.toUnsignedString(id), capacity));
  }

  /** Moves the entries that are not overwritten to an arena with room. */
  private void makeRoom(int length) {
    long live = length;
    for (int i = 0; i < count; i++) {
      live += Math.max(0, lengths[i]);
    }
    if (live > Limits.FRAME_BYTES) {
      throw in.damaged("The " + name + " table holds more than " + Limits.FRAME_BYTES + " bytes");
    }
    // A byte for each entry as well, so that this walk is paid for by what was added since.
    byte[] moved =
        new byte[(int) Math.min(2 * live, Limits.FRAME_BYTES * 9L / 8) + count + INITIAL_BYTES];
    used = 0;
    for (int i = 0; i < count; i++) {
      if (lengths[i] != UNSET) {
        System.arraycopy(arena, starts[i], moved, used, lengths[i]);
        starts[i] = used;
        used += lengths[i];
      }
    }
    arena = moved;
  }
}
