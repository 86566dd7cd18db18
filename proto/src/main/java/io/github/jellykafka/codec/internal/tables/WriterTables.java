package io.github.jellykafka.codec.internal.tables;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.internal.wire.Bytes;
import io.github.jellykafka.codec.internal.wire.Tags;
import io.github.jellykafka.codec.internal.wire.WireOutput;
import org.jspecify.annotations.Nullable;

/**
 * A writer's three lookup tables. An IRI's <i>code</i> is its prefix id in the high half and its
 * name id in the low half; prefix id 0 stands for an IRI that is stored whole.
 */
public final class WriterTables {
  private static final byte[] EMPTY = {};
  private static final int NAME_BITS = 16;

  public final Dictionary names = new Dictionary("name");
  public final Dictionary prefixes = new Dictionary("prefix");
  public final Dictionary datatypes = new Dictionary("datatype");

  private @Nullable StoredTables shared;
  private int emptyPrefix;

  public static int prefixOf(int code) {
    return code >>> NAME_BITS;
  }

  public static int nameOf(int code) {
    return code & ((1 << NAME_BITS) - 1);
  }

  static int code(int prefix, int name) {
    return prefix << NAME_BITS | name;
  }

  /** The id of the empty prefix, which a whole IRI needs once its sequence has had a prefix. */
  public int emptyPrefix() {
    if (emptyPrefix == 0) {
      emptyPrefix = prefixes.idOf(EMPTY, 0, 0);
    }
    return emptyPrefix;
  }

  public int packedSize() {
    return names.packedSize() + prefixes.packedSize() + datatypes.packedSize();
  }

  public void writePacked(WireOutput out) {
    names.writePacked(Tags.BATCH_NAMES, out);
    prefixes.writePacked(Tags.BATCH_PREFIXES, out);
    datatypes.writePacked(Tags.BATCH_DATATYPES, out);
  }

  @SuppressWarnings("ReferenceEquality") // Tables have no other equality.
  void reset(JellyOptions options, @Nullable StoredTables preloaded) {
    if (shared != preloaded) {
      preload(preloaded);
    }
    names.reset(options.names());
    prefixes.reset(options.prefixes());
    datatypes.reset(options.datatypes());
    emptyPrefix = preloaded == null ? 0 : preloaded.tables().emptyPrefix();
  }

  /** The code of an IRI as a prefix and a name; or whole, when the prefix table is full or off. */
  int splitIri(byte[] iri, int from, int to) {
    int split = from + IriSplit.of(iri, from, to);
    int prefix = split == from ? 0 : prefix(Bytes.hash(iri, from, split), iri, from, split);
    return code(prefix, names.idOf(iri, prefix == 0 ? from : split, to));
  }

  /** A prefix's id, or 0 if it has none and there is no room. */
  int prefix(int hash, byte[] bytes, int from, int to) {
    int id = prefixes.find(hash, bytes, from, to);
    // The last slot is kept for the empty prefix.
    return id != 0 || prefixes.free() <= 1 ? id : prefixes.add(hash, bytes, from, to);
  }

  private void preload(@Nullable StoredTables stored) {
    shared = stored;
    if (stored == null) {
      names.preload(null, null);
      prefixes.preload(null, null);
      datatypes.preload(null, null);
    } else {
      WriterTables base = stored.tables().writerTables();
      names.preload(base.names, stored.usedNames);
      prefixes.preload(base.prefixes, stored.usedPrefixes);
      datatypes.preload(base.datatypes, stored.usedDatatypes);
    }
  }
}
