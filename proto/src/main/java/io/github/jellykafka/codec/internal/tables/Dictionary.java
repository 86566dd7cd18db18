package io.github.jellykafka.codec.internal.tables;

import io.github.jellykafka.codec.internal.wire.Bytes;
import io.github.jellykafka.codec.internal.wire.FrameFull;
import io.github.jellykafka.codec.internal.wire.Tags;
import io.github.jellykafka.codec.internal.wire.WireOutput;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A writer's lookup table: gives each distinct string the next id. Strings are kept as the {@code
 * values} fields of a packed entry, ready to be copied into a frame.
 */
public final class Dictionary {
  private static final int INITIAL_ENTRIES = 64;

  /** So sparse that a look-up seldom meets another string, which the processor cannot foresee. */
  private static final int SLOTS_PER_ENTRY = 16;

  private final String name;
  private final WireOutput values = new WireOutput();

  /** Open addressing; a slot is 0, or an entry's index plus one. */
  private char[] slots = new char[SLOTS_PER_ENTRY * INITIAL_ENTRIES];

  /** For each entry: where its bytes start in {@link #values}, their length, its hash and slot. */
  private int[] entries = new int[4 * INITIAL_ENTRIES];

  private int count;
  private int capacity;
  private @Nullable Dictionary base;
  private @Nullable UsedIds usedOfBase;
  private int baseCount;

  public Dictionary(String name) {
    this.name = name;
  }

  /** Forgets all entries but the preloaded ones. */
  public void reset(int tableSize) {
    for (int i = 0; i < count; i++) {
      slots[entries[4 * i + 3]] = 0;
    }
    count = 0;
    values.clear();
    capacity = tableSize;
  }

  /** Gives the lowest ids to another table's entries, which are only read, and notes their use. */
  void preload(@Nullable Dictionary preloaded, @Nullable UsedIds used) {
    base = preloaded;
    usedOfBase = used;
    baseCount = preloaded == null ? 0 : preloaded.count;
  }

  /** Entries added since the reset. */
  public int count() {
    return count;
  }

  public int free() {
    return capacity - baseCount - count;
  }

  /** The string's id, which it gets now if it has none. */
  public int idOf(byte[] bytes, int from, int to) {
    return idOf(Bytes.hash(bytes, from, to), bytes, from, to);
  }

  int idOf(int hash, byte[] bytes, int from, int to) {
    int shared = findShared(hash, bytes, from, to);
    return shared != 0 ? shared : ownIdOf(hash, bytes, from, to);
  }

  /** As {@link #idOf}, for a string that is known not to be preloaded. */
  int ownIdOf(int hash, byte[] bytes, int from, int to) {
    int id = findOwn(hash, bytes, from, to);
    return id != 0 ? id : add(hash, bytes, from, to);
  }

  /** The string's id, or 0. */
  int find(int hash, byte[] bytes, int from, int to) {
    int shared = findShared(hash, bytes, from, to);
    return shared != 0 ? shared : findOwn(hash, bytes, from, to);
  }

  /** The string's id among the preloaded entries, or 0. */
  int findShared(int hash, byte[] bytes, int from, int to) {
    if (base == null || usedOfBase == null) {
      return 0;
    }
    int id = base.findOwn(hash, bytes, from, to);
    if (id != 0) {
      usedOfBase.mark(id);
    }
    return id;
  }

  boolean isShared(int id) {
    return id <= baseCount;
  }

  int add(int hash, byte[] bytes, int from, int to) {
    if (free() <= 0) {
      throw new FrameFull("more than the " + capacity + " entries of the " + name + " table");
    }
    if (4 * count == entries.length) {
      grow();
    }
    values.bytes(Tags.ENTRY_VALUE, bytes, from, to - from);
    entries[4 * count] = values.size() - (to - from);
    entries[4 * count + 1] = to - from;
    entries[4 * count + 2] = hash;
    place(count++);
    return baseCount + count;
  }

  /** Bytes that {@link #writePacked} writes. */
  int packedSize() {
    return count == 0 ? 0 : WireOutput.fieldSize(packedContent());
  }

  /** Writes the added entries as one packed entry. It states its id: 0 would follow the stream. */
  void writePacked(int tag, WireOutput out) {
    if (count > 0) {
      out.start(tag, packedContent());
      out.number(Tags.ENTRY_ID, baseCount + 1);
      out.raw(values);
    }
  }

  /** Writes the added entries from this index on, one row each. */
  public void writeRows(int tag, int first, WireOutput out) {
    for (int i = first; i < count; i++) {
      int row = out.open(Tags.FRAME_ROW);
      int entry = out.open(tag);
      out.number(Tags.ENTRY_ID, i == 0 ? 1 : 0);
      out.bytes(Tags.ENTRY_VALUE, values.buffer(), entries[4 * i], entries[4 * i + 1]);
      out.close(entry);
      out.close(row);
    }
  }

  private int packedContent() {
    return 1 + WireOutput.varintSize(baseCount + 1) + values.size();
  }

  private int findOwn(int hash, byte[] bytes, int from, int to) {
    int mask = slots.length - 1;
    for (int slot = hash & mask; slots[slot] != 0; slot = (slot + 1) & mask) {
      int entry = 4 * (slots[slot] - 1);
      if (entries[entry + 1] == to - from
          && Bytes.equal(values.buffer(), entries[entry], bytes, from, to - from)) {
        return baseCount + slots[slot];
      }
    }
    return 0;
  }

  private void place(int index) {
    int mask = slots.length - 1;
    int slot = entries[4 * index + 2] & mask;
    while (slots[slot] != 0) {
      slot = (slot + 1) & mask;
    }
    slots[slot] = (char) (index + 1);
    entries[4 * index + 3] = slot;
  }

  private void grow() {
    slots = new char[2 * slots.length];
    entries = Arrays.copyOf(entries, 2 * entries.length);
    for (int index = 0; index < count; index++) {
      place(index);
    }
  }
}
