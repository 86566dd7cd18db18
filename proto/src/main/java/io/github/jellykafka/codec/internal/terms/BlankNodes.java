package io.github.jellykafka.codec.internal.terms;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.UUID;
import java.util.function.UnaryOperator;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.core.Quad;

/**
 * Scopes for blank node labels. A label means one node wherever it travels, so labels that belong
 * to one document or record get that place's scope in front of them.
 */
public final class BlankNodes {
  /** Characters in a scope: 71 bits, as letters and digits that every RDF syntax takes. */
  public static final int SCOPE_LENGTH = 12;

  private static final String DIGITS =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWYZ0123456789";

  private BlankNodes() {}

  /** The scope of a named place, such as a file or a record's position. Always the same. */
  public static String scopeOf(String place) {
    byte[] hash = DigestUtils.sha256(place.getBytes(UTF_8));
    char[] scope = new char[SCOPE_LENGTH];
    for (int i = 0; i < scope.length; i++) {
      int bits = (hash[2 * i] & 0xFF) << 8 | (hash[2 * i + 1] & 0xFF);
      scope[i] = DIGITS.charAt(bits % DIGITS.length());
    }
    return new String(scope);
  }

  /** The scope of a record that is known by its bytes alone. Other bytes have another. */
  public static String scopeOfContent(byte[] record) {
    return scopeOf(DigestUtils.sha256Hex(record));
  }

  /** A scope that nothing else has. */
  public static String freshScope() {
    return scopeOf(UUID.randomUUID().toString());
  }

  /** Replaces every term of a statement, also inside triple terms, with what the mapper gives. */
  public static Quad mapTerms(Quad quad, UnaryOperator<Node> mapper) {
    return Quad.create(
        map(quad.getGraph(), mapper),
        map(quad.getSubject(), mapper),
        map(quad.getPredicate(), mapper),
        map(quad.getObject(), mapper));
  }

  private static Node map(Node node, UnaryOperator<Node> mapper) {
    if (!node.isTripleTerm()) {
      return mapper.apply(node);
    }
    Triple triple = node.getTriple();
    return NodeFactory.createTripleTerm(
        map(triple.getSubject(), mapper),
        map(triple.getPredicate(), mapper),
        map(triple.getObject(), mapper));
  }
}
