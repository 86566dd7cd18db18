package io.github.jellykafka.codec;

import org.apache.jena.datatypes.RDFDatatype;
import org.jspecify.annotations.Nullable;

/**
 * A writer's three lookup tables. An IRI's <i>code</i> is its prefix id in the high half and its
 * name id in the low half; prefix id 0 stands for an IRI that is stored whole.
 */
final class WriterTables {
  private static final byte[] EMPTY = {};
  private static final int NAME_BITS = 16;
  private static final int RECENT_DATATYPES = 16;

  final Dictionary names = new Dictionary("name");
  final Dictionary prefixes = new Dictionary("prefix");
  final Dictionary datatypes = new Dictionary("datatype");

  private final @Nullable RDFDatatype[] recentDatatypes = new RDFDatatype[RECENT_DATATYPES];
  private final int[] recentDatatypeIds = new int[RECENT_DATATYPES];
  private int recentCount;

  private @Nullable StoredTables shared;
  private int emptyPrefix;

  static int prefixOf(int code) {
    return code >>> NAME_BITS;
  }

  static int nameOf(int code) {
    return code & ((1 << NAME_BITS) - 1);
  }

  void reset(JellyOptions options, @Nullable StoredTables preloaded) {
    if (shared != preloaded) {
      preload(preloaded);
    }
    names.reset(options.names());
    prefixes.reset(options.prefixes());
    datatypes.reset(options.datatypes());
    emptyPrefix = preloaded == null ? 0 : preloaded.tables().emptyPrefix();
    recentCount = 0;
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

  /** The IRI's code. When the prefix table is full or off, the IRI is stored whole. */
  int iri(String iri) {
    byte[] bytes = Utf8.encode(iri);
    int split = IriSplit.of(bytes);
    int prefix = split == 0 ? 0 : prefix(bytes, split);
    return prefix << NAME_BITS | names.idOf(bytes, prefix == 0 ? 0 : split, bytes.length);
  }

  /** The id of the empty prefix, which a whole IRI needs once its sequence has had a prefix. */
  int emptyPrefix() {
    if (emptyPrefix == 0) {
      emptyPrefix = prefixes.idOf(EMPTY, 0, 0);
    }
    return emptyPrefix;
  }

  /** The id that {@link #datatype} has given this very object since the reset, or 0. */
  @SuppressWarnings("ReferenceEquality")
  int recentDatatype(RDFDatatype datatype) {
    for (int i = 0; i < recentCount; i++) {
      if (recentDatatypes[i] == datatype) {
        return recentDatatypeIds[i];
      }
    }
    return 0;
  }

  @SuppressWarnings("ReferenceEquality") // Spares the collector a store.
  int datatype(RDFDatatype datatype) {
    String iri = datatype.getURI();
    int id = shared == null ? 0 : shared.tables().forWriters().datatypes().get(iri);
    if (id == 0) {
      byte[] bytes = Utf8.encode(iri);
      id = datatypes.idOf(bytes, 0, bytes.length);
    } else if (shared != null) {
      shared.usedDatatypes.mark(id);
    }
    if (recentCount < RECENT_DATATYPES) {
      if (recentDatatypes[recentCount] != datatype) {
        recentDatatypes[recentCount] = datatype;
      }
      recentDatatypeIds[recentCount++] = id;
    }
    return id;
  }

  int packedSize() {
    return names.packedSize() + prefixes.packedSize() + datatypes.packedSize();
  }

  void writePacked(WireOutput out) {
    names.writePacked(Tags.BATCH_NAMES, out);
    prefixes.writePacked(Tags.BATCH_PREFIXES, out);
    datatypes.writePacked(Tags.BATCH_DATATYPES, out);
  }

  private int prefix(byte[] iri, int length) {
    int hash = Bytes.hash(iri, 0, length);
    int id = prefixes.find(hash, iri, 0, length);
    // The last slot is kept for the empty prefix.
    return id != 0 || prefixes.free() <= 1 ? id : prefixes.add(hash, iri, 0, length);
  }
}
