package io.github.jellykafka.codec;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A reader's lookup table. Entries stay bytes, in one arena, until a term needs them. */
final class LookupTable {
  /** The version of every empty entry, and of no other. */
  static final long EMPTY = 0;

  private static final long UNSET = -1;
  private static final int INITIAL_ENTRIES = 64;
  private static final int INITIAL_BYTES = 1024;
  private static final int KEPT_BYTES = 1 << 20;

  private final String name;
  private byte[] arena = new byte[INITIAL_BYTES];
  private int used;

  // By id less one, less the preloaded entries. Only the first `count` have meaning.
  private int[] starts = new int[INITIAL_ENTRIES];
  private int[] lengths = new int[INITIAL_ENTRIES];
  private long[] versions = new long[INITIAL_ENTRIES];
  private int count;

  private int capacity;
  private int lastId;
  private boolean startedImplicitly;
  private long lastVersion;
  private @Nullable LookupTable base;
  private int baseCount;

  LookupTable(String name) {
    this.name = name;
  }

  /** Forgets all entries. The preloaded ones, which are only read, have the lowest ids. */
  @SuppressWarnings("ReferenceEquality") // Spares the collector a store.
  void reset(int tableSize, @Nullable LookupTable preloaded) {
    capacity = tableSize;
    if (base != preloaded) {
      base = preloaded;
    }
    baseCount = preloaded == null ? 0 : preloaded.count;
    lastVersion = baseCount;
    startedImplicitly = false;
    lastId = 0;
    count = 0;
    used = 0;
    if (arena.length > KEPT_BYTES) {
      arena = new byte[INITIAL_BYTES];
    }
  }

  /** Whether the first entry since the reset had id 0, which means another id after more frames. */
  boolean startedImplicitly() {
    return startedImplicitly;
  }

  /** The highest id that is set. */
  int highestId() {
    return baseCount + count;
  }

  /** Sets an entry to a range of the input. Id 0 follows the previous entry. */
  void set(int statedId, WireInput in, int from, int to) {
    int index = open(statedId, 1, in, from, to);
    put(index, used - (to - from), to - from);
  }

  /** Sets entries with consecutive ids to ranges of the input, which are copied as one. */
  void setAll(int statedId, WireInput in, IntList spans) {
    int entries = spans.size() / 2;
    int[] ranges = spans.array();
    int end = ranges[2 * entries - 1];
    int index = open(statedId, entries, in, ranges[0], end);
    int shift = used - end;
    for (int i = 0; i < entries; i++) {
      put(index + i, ranges[2 * i] + shift, ranges[2 * i + 1] - ranges[2 * i]);
    }
  }

  /** Checks the ids, appends the range to the arena, and returns the first entry's index. */
  private int open(int statedId, int entries, WireInput in, int from, int to) {
    int id = statedId == 0 ? lastId + 1 : statedId;
    startedImplicitly |= statedId == 0 && lastId == 0;
    if (id <= baseCount || id > capacity - entries + 1) {
      throw badEntry(id > baseCount && id <= capacity ? capacity + 1 : id, in);
    }
    int index = id - baseCount - 1;
    int length = to - from;
    if (index + entries > starts.length || length > arena.length - used) {
      makeRoom(index + entries - 1, length, in);
    }
    while (count < index) {
      versions[count++] = UNSET;
    }
    count = Math.max(count, index + entries);
    System.arraycopy(in.buffer(), from, arena, used, length);
    used += length;
    lastId = id + entries - 1;
    return index;
  }

  private void put(int index, int start, int length) {
    starts[index] = start;
    lengths[index] = length;
    versions[index] = length == 0 ? EMPTY : ++lastVersion;
  }

  /** A number that changes when the entry does, until the next reset. Fails if it is not set. */
  long version(int id, WireInput in) {
    int index = id - baseCount - 1;
    if (index >= 0 && index < count && id > 0 && versions[index] != UNSET) {
      return versions[index];
    }
    if (base != null && id > 0 && id <= baseCount) {
      return base.versions[id - 1];
    }
    throw in.damaged(
        "The %s id %s is used, but its entry is not set"
            .formatted(name, Integer.toUnsignedString(id)));
  }

  /** The length of an entry. Fails if it is not set. */
  int length(int id, WireInput in) {
    if (base != null && id > 0 && id <= baseCount) {
      return base.lengths[id - 1];
    }
    version(id, in);
    return lengths[id - baseCount - 1];
  }

  /** Copies an entry that {@link #length} has vouched for, and returns its length. */
  int copy(int id, byte[] target, int at) {
    LookupTable owner = base != null && id <= baseCount ? base : this;
    int index = id - owner.baseCount - 1;
    System.arraycopy(owner.arena, owner.starts[index], target, at, owner.lengths[index]);
    return owner.lengths[index];
  }

  String text(int id, WireInput in) {
    byte[] bytes = new byte[length(id, in)];
    copy(id, bytes, 0);
    return in.text(bytes, 0, bytes.length);
  }

  /** The entries with the ids 1 to {@code entries}. */
  List<String> leading(int entries, WireInput in) {
    List<String> values = new ArrayList<>();
    for (int id = 1; id <= entries; id++) {
      values.add(text(id, in));
    }
    return values;
  }

  private JellyException badEntry(int id, WireInput in) {
    return in.damaged(
        id > 0 && id <= baseCount
            ? "The %s entry %d would overwrite a shared one".formatted(name, id)
            : "The %s entry %s is beyond the table's size of %d"
                .formatted(name, Integer.toUnsignedString(id), capacity));
  }

  /** Grows the index, and moves the entries that are not overwritten to an arena with room. */
  private void makeRoom(int index, int length, WireInput in) {
    if (index >= starts.length) {
      int entries = Math.max(index + 1, 2 * starts.length);
      starts = Arrays.copyOf(starts, entries);
      lengths = Arrays.copyOf(lengths, entries);
      versions = Arrays.copyOf(versions, entries);
    }
    if (length <= arena.length - used) {
      return;
    }
    long live = length;
    for (int i = 0; i < count; i++) {
      live += versions[i] == UNSET ? 0 : lengths[i];
    }
    if (live > Limits.FRAME_BYTES) {
      throw in.damaged("The " + name + " table holds more than " + Limits.FRAME_BYTES + " bytes");
    }
    // A byte for each entry as well, so that this walk is paid for by what was added since.
    byte[] moved =
        new byte[(int) Math.min(2 * live, Limits.FRAME_BYTES * 9L / 8) + count + INITIAL_BYTES];
    used = 0;
    for (int i = 0; i < count; i++) {
      if (versions[i] != UNSET) {
        System.arraycopy(arena, starts[i], moved, used, lengths[i]);
        starts[i] = used;
        used += lengths[i];
      }
    }
    arena = moved;
  }
}
