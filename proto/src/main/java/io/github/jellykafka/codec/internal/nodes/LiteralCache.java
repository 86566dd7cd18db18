package io.github.jellykafka.codec.internal.nodes;

import io.github.jellykafka.codec.internal.terms.TermTable;
import io.github.jellykafka.codec.internal.wire.Bytes;
import org.apache.jena.datatypes.RDFDatatype;
import org.apache.jena.graph.Node;
import org.jspecify.annotations.Nullable;

/**
 * Recent untagged literals. Codes, flags, readings and labels recur, and Jena works out a value and
 * a hash for each new one.
 *
 * <p>It is static because a batch makes its nodes on whichever thread asks, long after its decoder
 * has moved on. Threads share it without a lock: a node is immutable, and is compared in full
 * before it is used, so a race can only cause a miss.
 */
final class LiteralCache {
  private static final int SLOTS = 1 << 11;
  private static final int KEPT_BYTES = 2048;

  /** A literal is looked up by its length and so many of its last bytes. */
  private static final int HASHED_BYTES = 32;

  private static final int[] HASHES = new int[SLOTS];
  private static final @Nullable Node[] NODES = new Node[SLOTS];

  private LiteralCache() {}

  /** A node is kept from the second time that it is seen: most are never seen again. */
  static Node literal(TermTable terms, int id, RDFDatatype datatype) {
    String text = terms.text(id);
    int length = terms.length(id);
    if (length > KEPT_BYTES) {
      return Literals.typed(text, datatype);
    }
    int end = terms.from(id) + length;
    int hash = Bytes.hash(terms.bytes(id), end - Math.min(length, HASHED_BYTES), end);
    hash += length + datatype.getURI().hashCode();
    int slot = hash & (SLOTS - 1);
    if (HASHES[slot] != hash) {
      HASHES[slot] = hash;
      return Literals.typed(text, datatype);
    }
    Node node = NODES[slot];
    if (node == null
        || !text.equals(node.getLiteralLexicalForm())
        || !datatype.equals(node.getLiteralDatatype())) {
      node = Literals.typed(text, datatype);
      NODES[slot] = node;
    }
    return node;
  }
}
