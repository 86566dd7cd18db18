package io.github.jellykafka.codec;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A writer's lookup table: gives each distinct string the next id. Strings are kept as the {@code
 * values} fields of a packed entry, ready to be copied into a frame.
 */
final class Dictionary {
  private static final int INITIAL_SLOTS = 256;

  private final String name;
  private final WireOutput values = new WireOutput();

  /** Open addressing; a slot is 0, or a hash in the high half and an entry's index plus one. */
  private long[] slots = new long[INITIAL_SLOTS];

  /** For each entry: where its bytes start and end in {@link #values}, and its slot. */
  private int[] entries = new int[3 * INITIAL_SLOTS / 2];

  private int count;
  private int capacity;
  private @Nullable Dictionary base;
  private int baseCount;

  Dictionary(String name) {
    this.name = name;
  }

  /** Forgets all entries. The preloaded ones, which are only read, take the lowest ids. */
  void reset(int tableSize, @Nullable Dictionary preloaded) {
    for (int i = 0; i < count; i++) {
      slots[entries[3 * i + 2]] = 0;
    }
    count = 0;
    values.clear();
    capacity = tableSize;
    if (base != preloaded) {
      base = preloaded;
    }
    baseCount = preloaded == null ? 0 : preloaded.count;
  }

  /** Entries added since the reset. */
  int count() {
    return count;
  }

  int free() {
    return capacity - baseCount - count;
  }

  /** The string's id, which it gets now if it has none. */
  int idOf(byte[] bytes, int from, int to) {
    int hash = Bytes.hash(bytes, from, to);
    int id = find(hash, bytes, from, to);
    return id != 0 ? id : add(hash, bytes, from, to);
  }

  /** The string's id, or 0. */
  int find(int hash, byte[] bytes, int from, int to) {
    if (base != null) {
      int id = base.findOwn(hash, bytes, from, to);
      if (id != 0) {
        return id;
      }
    }
    return findOwn(hash, bytes, from, to);
  }

  int add(int hash, byte[] bytes, int from, int to) {
    if (free() <= 0) {
      throw new FrameFull("more than the " + capacity + " entries of the " + name + " table");
    }
    if (3 * count == entries.length) {
      grow();
    }
    values.bytes(Tags.ENTRY_VALUE, bytes, from, to - from);
    entries[3 * count] = values.size() - (to - from);
    entries[3 * count + 1] = values.size();
    place((long) hash << Integer.SIZE | ++count);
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
  void writeRows(int tag, int first, WireOutput out) {
    for (int i = first; i < count; i++) {
      int row = out.open(Tags.FRAME_ROW);
      int entry = out.open(tag);
      out.number(Tags.ENTRY_ID, i == 0 ? 1 : 0);
      int start = entries[3 * i];
      out.bytes(Tags.ENTRY_VALUE, values.buffer(), start, entries[3 * i + 1] - start);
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
      if ((int) (slots[slot] >>> Integer.SIZE) == hash) {
        int index = (int) slots[slot] - 1;
        if (Arrays.equals(
            values.buffer(), entries[3 * index], entries[3 * index + 1], bytes, from, to)) {
          return baseCount + index + 1;
        }
      }
    }
    return 0;
  }

  private void place(long filled) {
    int mask = slots.length - 1;
    int slot = (int) (filled >>> Integer.SIZE) & mask;
    while (slots[slot] != 0) {
      slot = (slot + 1) & mask;
    }
    slots[slot] = filled;
    entries[3 * ((int) filled - 1) + 2] = slot;
  }

  private void grow() {
    long[] old = slots;
    slots = new long[2 * old.length];
    entries = Arrays.copyOf(entries, 2 * entries.length);
    for (long filled : old) {
      if (filled != 0) {
        place(filled);
      }
    }
  }
}
