package io.github.jellykafka.codec;

import org.apache.jena.datatypes.BaseDatatype;
import org.apache.jena.datatypes.RDFDatatype;
import org.apache.jena.datatypes.TypeMapper;
import org.apache.jena.datatypes.xsd.impl.XSDBaseNumericType;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.jspecify.annotations.Nullable;

/**
 * Builds typed literals. Jena computes each one's value at once, which is most of decoding, so
 * short ones are kept by their bytes.
 */
final class Literals {
  private static final int SLOTS = 1 << 11;
  private static final int WORDS = 4;

  /** The last byte of a key holds its length. */
  private static final int KEPT_BYTES = WORDS * Long.BYTES - 1;

  private final long[] keys = new long[SLOTS * WORDS];
  private final @Nullable Node[] nodes = new Node[SLOTS];

  /** Unknown datatypes are not registered with Jena, which would keep them for ever. */
  static RDFDatatype datatype(String iri) {
    RDFDatatype known = TypeMapper.getInstance().getTypeByName(iri);
    return known != null ? known : new BaseDatatype(iri);
  }

  static boolean tooLong(RDFDatatype datatype, int length) {
    return length > Limits.NUMBER_LENGTH && datatype instanceof XSDBaseNumericType;
  }

  Node typed(RDFDatatype datatype, WireInput in, int from, int length) {
    if (length > KEPT_BYTES) {
      return build(datatype, in, from, length);
    }
    byte[] bytes = in.buffer();
    long first = Bytes.word(bytes, from, length);
    long second = Bytes.word(bytes, from + 8, length - 8);
    long third = Bytes.word(bytes, from + 16, length - 16);
    long fourth = Bytes.word(bytes, from + 24, length - 24) | (long) length << 56;
    long hash = Bytes.mix(Bytes.mix(first + datatype.hashCode(), second * 31), third * 31 + fourth);
    int slot = (int) hash & (SLOTS - 1);
    int key = slot * WORDS;
    Node node = nodes[slot];
    if (keys[key] == first
        && keys[key + 1] == second
        && keys[key + 2] == third
        && keys[key + 3] == fourth
        && node != null
        && node.getLiteralDatatype().equals(datatype)) {
      return node;
    }
    node = build(datatype, in, from, length);
    // A literal whose datatype Jena has narrowed must not answer for the narrower one.
    if (node.getLiteralDatatype().equals(datatype)) {
      nodes[slot] = node;
      keys[key] = first;
      keys[key + 1] = second;
      keys[key + 2] = third;
      keys[key + 3] = fourth;
    }
    return node;
  }

  private static Node build(RDFDatatype datatype, WireInput in, int from, int length) {
    String lexicalForm = in.text(in.buffer(), from, length);
    if (tooLong(datatype, lexicalForm.length())) {
      throw in.damaged("A number is longer than " + Limits.NUMBER_LENGTH + " characters");
    }
    try {
      return NodeFactory.createLiteralDT(lexicalForm, datatype);
    } catch (RuntimeException | StackOverflowError e) {
      // Jena's parsers for some datatypes fail in their own ways, and those for lists recurse.
      throw in.damaged(
          "Jena cannot hold a literal of the type %s: %s"
              .formatted(datatype.getURI(), e.getClass().getSimpleName()));
    }
  }
}
