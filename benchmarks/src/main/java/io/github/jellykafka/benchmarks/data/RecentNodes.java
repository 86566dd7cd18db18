package io.github.jellykafka.benchmarks.data;

import org.apache.jena.graph.Node;

/**
 * Makes a term that recurs soon the very same object, as the cache of a parser into Jena nodes
 * does. Every contender's speed depends on that, so it is fixed here and not left to our own
 * parser.
 */
final class RecentNodes {
  private static final int SLOTS = 1 << 14;

  private final Node[] iris = new Node[SLOTS];
  private final Node[] literals = new Node[SLOTS];

  Node share(Node node) {
    Node[] slots = node.isLiteral() ? literals : iris;
    int slot = Math.floorMod(node.hashCode(), SLOTS);
    if (!node.equals(slots[slot])) {
      slots[slot] = node;
    }
    return slots[slot];
  }
}
