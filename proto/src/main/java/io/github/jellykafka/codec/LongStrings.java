package io.github.jellykafka.codec;

import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.jspecify.annotations.Nullable;

/** Recent long string literals. Jena hashes each new one, which takes far longer than comparing. */
final class LongStrings {
  private static final int SLOTS = 512;
  private static final int KEPT_BYTES = 2048;

  /** A string is looked up by its length and so many of its last bytes. */
  private static final int HASHED_BYTES = 32;

  private final int[] hashes = new int[SLOTS];
  private final @Nullable Node[] nodes = new Node[SLOTS];

  Node literal(WireInput in, int from, int to) {
    String text = in.text(from, to);
    if (to - from > KEPT_BYTES) {
      return NodeFactory.createLiteralString(text);
    }
    int hash = Bytes.hash(in.buffer(), Math.max(from, to - HASHED_BYTES), to) + to - from;
    int slot = hash & (SLOTS - 1);
    Node node = nodes[slot];
    if (hashes[slot] != hash || node == null || !text.equals(node.getLiteralLexicalForm())) {
      node = NodeFactory.createLiteralString(text);
      hashes[slot] = hash;
      nodes[slot] = node;
    }
    return node;
  }
}
