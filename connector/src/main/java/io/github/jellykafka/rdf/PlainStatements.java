package io.github.jellykafka.rdf;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.codec.internal.nodes.Literals;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;
import org.jspecify.annotations.Nullable;

/**
 * Reads the ordinary lines of N-Triples and N-Quads straight from their bytes. It only ever accepts
 * or declines: whatever is unusual or wrong is left to Jena, which stays the judge of the syntax.
 */
final class PlainStatements {
  private static final boolean[] NOT_IN_IRI = new boolean[256];

  static {
    for (int c = 0; c <= ' '; c++) {
      NOT_IN_IRI[c] = true;
    }
    "<>\"{}|^`\\".chars().forEach(c -> NOT_IN_IRI[c] = true);
  }

  private final TermProfile profile;
  private final boolean quads;
  private final TermCache resources = new TermCache();
  private final TermCache literals = new TermCache();
  private byte[] bytes = new byte[0];
  private int position;
  private int end;

  PlainStatements(TermProfile profile, boolean quads) {
    this.profile = profile;
    this.quads = quads;
  }

  static boolean isBarredFromIris(int character) {
    return character < NOT_IN_IRI.length && NOT_IN_IRI[character];
  }

  /** The statement that fills the line at {@code from}. A line break stands before {@code to}. */
  @Nullable Quad read(byte[] buffer, int from, int to) {
    bytes = buffer;
    position = from;
    end = to;
    Node subject = resource();
    Node predicate = subject == null ? null : iri();
    Node object = predicate == null ? null : object(0);
    if (object == null) {
      return null;
    }
    Node graph = quads && peek() != '.' ? resource() : Quad.defaultGraphIRI;
    if (graph == null || !skip(".") || !LineParser.isBreak(peek())) {
      return null;
    }
    return Quad.create(graph, subject, predicate, object);
  }

  /** The index of the line break after the statement last read. */
  int lineEnd() {
    return position;
  }

  private byte peek() {
    while (bytes[position] == ' ' || bytes[position] == '\t') {
      position++;
    }
    return bytes[position];
  }

  private boolean skip(String token) {
    peek();
    for (int i = 0; i < token.length(); i++) {
      if (bytes[position + i] != token.charAt(i)) {
        return false;
      }
    }
    position += token.length();
    return true;
  }

  private @Nullable Node object(int depth) {
    if (peek() == '"') {
      return literal();
    }
    if (!skip("<<(")) {
      return resource();
    }
    Node subject = depth == Limits.TRIPLE_TERM_DEPTH ? null : resource();
    Node predicate = subject == null ? null : iri();
    Node object = predicate == null ? null : object(depth + 1);
    return object != null && skip(")>>")
        ? NodeFactory.createTripleTerm(subject, predicate, object)
        : null;
  }

  private @Nullable Node resource() {
    if (peek() != '_') {
      return iri();
    }
    int from = position;
    if (!skip("_:") || bytes[position] == '-') {
      return null;
    }
    while (BlankLabels.isInNames(bytes[position])) {
      position++;
    }
    // A dot may belong to the label or end the statement.
    if (position == from + 2 || bytes[position] == '.') {
      return null;
    }
    return term(resources, from, position);
  }

  private @Nullable Node iri() {
    if (peek() != '<') {
      return null;
    }
    int close = Words.indexOf(bytes, position, end, '>');
    return close == end ? null : term(resources, position, close + 1);
  }

  private @Nullable Node literal() {
    int close = Words.indexOf(bytes, position + 1, end, '"');
    if (close == end) {
      return null;
    }
    int to = close + 1;
    if (bytes[to] == '^') {
      to = Words.indexOf(bytes, to, end, '>') + 1;
    } else if (bytes[to] == '@') {
      do {
        to++;
      } while (isWordByte(bytes[to]));
    }
    return to > end ? null : term(literals, position, to);
  }

  private @Nullable Node term(TermCache cache, int from, int to) {
    boolean cacheable = to - from <= TermCache.MAX_KEY_BYTES;
    Node node = cacheable ? cache.get(bytes, from, to) : null;
    if (node == null) {
      node =
          switch (bytes[from]) {
            case '<' -> newIri(from + 1, to - 1);
            case '"' -> newLiteral(from + 1, to);
            default -> profile.blankNode(new String(bytes, from + 2, to - from - 2, UTF_8));
          };
      if (node != null && cacheable) {
        cache.put(bytes, from, to, node);
      }
    }
    position = to;
    return node;
  }

  private @Nullable Node newIri(int from, int to) {
    for (int i = from; i < to; i++) {
      if (NOT_IN_IRI[bytes[i] & 0xFF]) {
        return null;
      }
    }
    String iri = text(from, to);
    return iri != null && TermRules.hasScheme(iri) ? NodeFactory.createURI(iri) : null;
  }

  private @Nullable Node newLiteral(int from, int to) {
    int close = Words.indexOf(bytes, from, to, '"');
    String lexical = text(from, close);
    if (lexical == null
        || lexical.indexOf('\\') >= 0
        || lexical.indexOf('\n') >= 0
        || lexical.indexOf('\r') >= 0) {
      return null;
    }
    position = close + 1;
    if (position == to) {
      return NodeFactory.createLiteralString(lexical);
    }
    if (skip("@")) {
      String tag = new String(bytes, position, to - position, UTF_8);
      return TermRules.isLanguageTag(tag) ? NodeFactory.createLiteralLang(lexical, tag) : null;
    }
    Node datatype = lexical.length() <= Limits.NUMBER_LENGTH && skip("^^") ? iri() : null;
    return datatype == null || TermRules.needsLanguage(datatype.getURI())
        ? null
        : Literals.typed(lexical, Literals.datatype(datatype.getURI()));
  }

  /** Null where a replacement character appears, which may stand for a bad byte. */
  private @Nullable String text(int from, int to) {
    String text = new String(bytes, from, to - from, UTF_8);
    return text.indexOf('\uFFFD') < 0 ? text : null;
  }

  private static boolean isWordByte(byte b) {
    return BlankLabels.isLetterOrDigit(b) || b == '-';
  }
}
