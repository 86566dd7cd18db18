package io.github.jellykafka.rdf;

import java.util.Arrays;
import org.apache.jena.graph.Node;
import org.jspecify.annotations.Nullable;

/**
 * Recent terms by their bytes, so that a repeat costs neither decoding nor checks. It starts small,
 * since many documents are single records, and has a fixed largest size.
 */
final class TermCache {
  static final int MAX_KEY_BYTES = 256;

  private static final int MAX_SLOTS = 1 << 14;
  private static final long MIX = 0x9E3779B97F4A7C15L;

  private byte[][] keys = new byte[64][];
  private Node[] nodes = new Node[64];
  private int[] tags = new int[64];
  private int slot;
  private int tag;
  private int stored;

  /** The array has a word to spare after {@code to}. */
  @Nullable Node get(byte[] bytes, int from, int to) {
    long hash = (long) to - from;
    int i = from;
    for (; i + Long.BYTES <= to; i += Long.BYTES) {
      hash = Long.rotateLeft((hash ^ Words.at(bytes, i)) * MIX, 29);
    }
    long tail = Words.at(bytes, i) & ((1L << ((to - i) << 3)) - 1);
    tag = (int) (((hash ^ tail) * MIX) >>> 32);
    slot = (tag >>> 18) & (keys.length - 1);
    // The tag spares a miss the fetch of a key that has left the processor's cache.
    byte[] key = tags[slot] == tag ? keys[slot] : null;
    return key != null && Arrays.equals(key, 0, key.length, bytes, from, to) ? nodes[slot] : null;
  }

  /** Stores the term that the last {@link #get} missed. */
  void put(byte[] bytes, int from, int to, Node node) {
    keys[slot] = Arrays.copyOfRange(bytes, from, to);
    nodes[slot] = node;
    tags[slot] = tag;
    if (keys.length < MAX_SLOTS && ++stored > keys.length) {
      keys = new byte[keys.length * 4][];
      nodes = new Node[keys.length];
      tags = new int[keys.length];
    }
  }
}
