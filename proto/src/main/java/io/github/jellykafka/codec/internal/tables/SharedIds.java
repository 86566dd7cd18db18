package io.github.jellykafka.codec.internal.tables;

import io.github.jellykafka.codec.internal.wire.Tags;
import io.github.jellykafka.codec.internal.wire.WireOutput;
import java.util.BitSet;
import java.util.List;

/** Some of the entries of a set of shared tables, by id. Not thread-safe. */
public final class SharedIds {
  public final SharedTables tables;
  private final int nameCount;
  private final int prefixCount;
  private final BitSet names = new BitSet();
  private final BitSet prefixes = new BitSet();
  private final BitSet datatypes = new BitSet();

  public SharedIds(SharedTables tables) {
    this.tables = tables;
    this.nameCount = tables.names().size();
    this.prefixCount = tables.prefixes().size();
  }

  /** Adds those of an IRI's two ids that are shared. */
  void addIri(int prefix, int name) {
    add(prefixes, prefix, prefixCount);
    add(names, name, nameCount);
  }

  void addDatatype(int id) {
    add(datatypes, id, tables.datatypes().size());
  }

  /** Adds another selection from the same tables, and writes the entries that are new here. */
  public void addAll(SharedIds other, WireOutput out) {
    addAll(names, other.names, tables.names(), Tags.BATCH_NAMES, out);
    addAll(prefixes, other.prefixes, tables.prefixes(), Tags.BATCH_PREFIXES, out);
    addAll(datatypes, other.datatypes, tables.datatypes(), Tags.BATCH_DATATYPES, out);
  }

  private static void add(BitSet ids, int id, int shared) {
    if (id > 0 && id <= shared && !ids.get(id)) {
      ids.set(id);
    }
  }

  /** Each run of consecutive ids is one packed entry. */
  private static void addAll(
      BitSet ids, BitSet others, List<String> values, int tag, WireOutput out) {
    BitSet added = (BitSet) others.clone();
    added.andNot(ids);
    ids.or(added);
    for (int id = added.nextSetBit(0); id >= 0; id = added.nextSetBit(id)) {
      int entry = out.open(tag);
      out.number(Tags.ENTRY_ID, id);
      for (; added.get(id); id++) {
        out.string(Tags.ENTRY_VALUE, values.get(id - 1));
      }
      out.close(entry);
    }
  }
}
