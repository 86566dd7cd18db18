package io.github.jellykafka.codec;

import java.util.Arrays;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.jspecify.annotations.Nullable;

/** Builds IRIs from a reader's tables, and keeps them for as long as their entries last. */
final class IriCache {
  private static final Node[] NO_NODES = {};
  private static final int SCRATCH_BYTES = 512;
  private static final int MOST_PAIRS = 1 << 13;
  private static final int PROBES = 6;

  private final LookupTable names;
  private final LookupTable prefixes;
  private final WireInput in;
  private final byte[] scratch = new byte[SCRATCH_BYTES];

  // By a hash of their two ids, for one frame of columns. Within it no entry changes.
  private @Nullable Node[] byIds = NO_NODES;
  private long[] ids = {};

  // The last IRI that was built from each name, and the versions of its name and prefix.
  private @Nullable Node[] byName = NO_NODES;
  private long[] versions = {};

  private long budget;

  IriCache(LookupTable names, LookupTable prefixes, WireInput in) {
    this.names = names;
    this.prefixes = prefixes;
    this.in = in;
  }

  /** Sets how many bytes may be built from the tables, which a few bytes of input can repeat. */
  void allow(long bytes) {
    budget = bytes;
  }

  void spend(long bytes) {
    budget -= bytes;
    if (budget < 0) {
      throw in.damaged("The input expands to far more IRIs and labels than its size allows");
    }
  }

  /** Follows a reset of the tables, after which their versions start again. */
  void forget() {
    if (byName.length > 0) {
      byName = NO_NODES;
    }
  }

  /** The array is new for each frame: a young one is cheaper to store into than an old one. */
  void startColumns(int rows) {
    byIds = new Node[Math.min(MOST_PAIRS, 4 * Integer.highestOneBit(rows | 16))];
    if (ids.length < byIds.length) {
      ids = new long[byIds.length];
    }
  }

  Node inColumns(int prefix, int name) {
    @Nullable Node[] built = byIds;
    long pair = (long) prefix << Integer.SIZE | Integer.toUnsignedLong(name);
    for (int probe = 0; probe < PROBES; probe++) {
      int slot = (name + 37 * prefix + 1237 * probe) & (built.length - 1);
      Node iri = built[slot];
      if (iri == null) {
        // A long IRI must outlast its frame, or a record of many would use up the budget.
        int length = length(prefix, name);
        iri = length > Limits.SPLIT_IRI_BYTES ? ofName(prefix, name) : build(prefix, name, length);
        built[slot] = iri;
        ids[slot] = pair;
        return iri;
      }
      if (ids[slot] == pair) {
        return iri;
      }
    }
    return ofName(prefix, name);
  }

  /** An IRI whose entries can change at any time, as in rows. */
  Node ofName(int prefix, int name) {
    long nameVersion = names.version(name, in);
    long prefixVersion = prefix == 0 ? LookupTable.EMPTY : prefixes.version(prefix, in);
    if (name >= byName.length) {
      byName = Arrays.copyOf(byName, 2 * name);
      if (versions.length < 4 * name) {
        versions = Arrays.copyOf(versions, 8 * name);
      }
    }
    Node iri = byName[name];
    if (iri == null
        || versions[2 * name] != nameVersion
        || versions[2 * name + 1] != prefixVersion) {
      iri = build(prefix, name, length(prefix, name));
      byName[name] = iri;
      versions[2 * name] = nameVersion;
      versions[2 * name + 1] = prefixVersion;
    }
    return iri;
  }

  private int length(int prefix, int name) {
    return names.length(name, in) + (prefix == 0 ? 0 : prefixes.length(prefix, in));
  }

  private Node build(int prefix, int name, int length) {
    spend(length);
    byte[] bytes = length <= scratch.length ? scratch : new byte[length];
    names.copy(name, bytes, prefix == 0 ? 0 : prefixes.copy(prefix, bytes, 0));
    return NodeFactory.createURI(in.text(bytes, 0, length));
  }
}
