package io.github.jellykafka.codec;

import org.apache.jena.datatypes.RDFDatatype;
import org.apache.jena.datatypes.xsd.XSDDatatype;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.jspecify.annotations.Nullable;

/**
 * Untagged literals by their bytes. Codes, flags, readings and labels recur, and cost much to
 * build.
 */
final class LiteralCache {
  private static final int SLOTS = 1 << 11;
  private static final int WORDS = 4;

  /** The last byte of a key holds its length, and whether its slot has the node. */
  private static final int KEPT_BYTES = WORDS * Long.BYTES - 1;

  private static final long HAS_NODE = Long.MIN_VALUE;

  private final long[] keys = new long[SLOTS * WORDS];
  private final @Nullable Node[] nodes = new Node[SLOTS];

  private final LongStrings longStrings = new LongStrings();

  /** A node is kept from the second time that its key is seen: most are never seen again. */
  Node literal(RDFDatatype datatype, WireInput in, int from, int length) {
    if (length > KEPT_BYTES) {
      return isString(datatype)
          ? longStrings.literal(in, from, from + length)
          : build(datatype, in, from, length);
    }
    byte[] bytes = in.buffer();
    long first = Bytes.word(bytes, from, length);
    long second = Bytes.word(bytes, from + 8, length - 8);
    long third = Bytes.word(bytes, from + 16, length - 16);
    long fourth = Bytes.word(bytes, from + 24, length - 24) | (long) length << 56;
    long hash = Bytes.mix((first + datatype.hashCode()) ^ (second * 31 + third * 961 + fourth));
    int slot = (int) hash & (SLOTS - 1);
    int key = slot * WORDS;
    long differences =
        (keys[key] ^ first)
            | (keys[key + 1] ^ second)
            | (keys[key + 2] ^ third)
            | (keys[key + 3] ^ fourth);
    if (differences == HAS_NODE) {
      Node node = nodes[slot];
      if (node != null && node.getLiteralDatatype().equals(datatype)) {
        return node;
      }
    }
    Node node = build(datatype, in, from, length);
    // A literal whose datatype Jena has narrowed must not answer for the narrower one.
    boolean keep = differences == 0 && node.getLiteralDatatype().equals(datatype);
    keys[key] = first;
    keys[key + 1] = second;
    keys[key + 2] = third;
    keys[key + 3] = keep ? fourth | HAS_NODE : fourth;
    if (keep) {
      nodes[slot] = node;
    }
    return node;
  }

  @SuppressWarnings("ReferenceEquality") // Only a short cut.
  private static boolean isString(RDFDatatype datatype) {
    return datatype == XSDDatatype.XSDstring;
  }

  private static Node build(RDFDatatype datatype, WireInput in, int from, int length) {
    String lexicalForm = in.text(from, from + length);
    if (isString(datatype)) {
      return NodeFactory.createLiteralString(lexicalForm);
    }
    if (Literals.tooLong(lexicalForm, datatype)) {
      throw in.damaged("A number is longer than " + Limits.NUMBER_LENGTH + " characters");
    }
    return Literals.typed(lexicalForm, datatype);
  }
}
