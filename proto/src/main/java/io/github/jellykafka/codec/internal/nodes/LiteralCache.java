package io.github.jellykafka.codec.internal.nodes;

import io.github.jellykafka.codec.internal.terms.TermTable;
import io.github.jellykafka.codec.internal.wire.Bytes;
import java.util.Arrays;
import org.apache.jena.datatypes.RDFDatatype;
import org.apache.jena.graph.Node;
import org.jspecify.annotations.Nullable;

/**
 * Recent untagged literals. Codes, flags, readings and labels recur, and Jena works out a value and
 * a hash for each new one.
 *
 * <p>It is static because a batch makes its nodes on whichever thread asks, long after its decoder
 * has moved on. Threads share it without a lock: an entry is immutable, and is compared in full
 * before it is used, so a race can only cause a miss.
 */
final class LiteralCache {
  private static final int SLOTS = 1 << 11;
  private static final int KEPT_BYTES = 2048;

  private static final int[] HASHES = new int[SLOTS];
  private static final @Nullable Entry[] ENTRIES = new Entry[SLOTS];

  @SuppressWarnings("ArrayRecordComponent") // Nothing else sees the array.
  private record Entry(byte[] lexicalForm, RDFDatatype datatype, Node node) {}

  private LiteralCache() {}

  /** A node is kept from the second time that it is seen: most are never seen again. */
  @SuppressWarnings("ReferenceEquality") // Another object for one datatype is only a miss.
  static Node literal(TermTable terms, int id, RDFDatatype datatype) {
    byte[] bytes = terms.bytes(id);
    int from = terms.from(id);
    int length = terms.length(id);
    // The ends tell most literals apart, and reading only those takes no loop.
    int hash = Bytes.hashOfEnds(bytes, from, from + length) + datatype.hashCode();
    int slot = hash & (SLOTS - 1);
    if (HASHES[slot] != hash || length > KEPT_BYTES) {
      HASHES[slot] = hash;
      return Literals.typed(terms.text(id), datatype);
    }
    Entry entry = ENTRIES[slot];
    if (entry == null
        || entry.datatype != datatype
        || entry.lexicalForm.length != length
        || !Bytes.equal(entry.lexicalForm, 0, bytes, from, length)) {
      Node node = Literals.typed(terms.text(id), datatype);
      entry = new Entry(Arrays.copyOfRange(bytes, from, from + length), datatype, node);
      ENTRIES[slot] = entry;
    }
    return entry.node;
  }
}
