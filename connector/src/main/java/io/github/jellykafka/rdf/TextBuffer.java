package io.github.jellykafka.rdf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import org.apache.jena.datatypes.xsd.XSDDatatype;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.TextDirection;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.core.Quad;

/** Collects terms as the UTF-8 of N-Triples and Turtle. No term can break out of its place. */
final class TextBuffer {
  private static final String XSD_STRING = XSDDatatype.XSDstring.getURI();
  private static final int KEPT_BYTES = 1 << 20;
  private static final int MAX_SLOTS = 1 << 12;
  private static final int MAX_CACHED_LENGTH = 256;
  private static final boolean[] ESCAPED_IN_IRI = new boolean[256];
  private static final boolean[] ESCAPED_IN_STRING = new boolean[256];

  static {
    for (int c = 0; c < 128; c++) {
      ESCAPED_IN_IRI[c] = TermRules.isBarredFromIris(c);
      ESCAPED_IN_STRING[c] = c < ' ' || c == 0x7F || c == '"' || c == '\\';
    }
  }

  private final Map<String, String> prefixByNamespace = new HashMap<>();
  private byte[] bytes = new byte[1024];
  private int size;

  // Recent IRIs and their bytes. It starts small, since many documents are single records.
  private String[] iris = new String[16];
  private byte[][] spellings = new byte[16][];
  private int misses;

  /** Empties the buffer, and lets go of room that only an earlier, far longer text needed. */
  void clear() {
    if (bytes.length > KEPT_BYTES && bytes.length / 4 > size) {
      bytes = new byte[2 * size];
    }
    size = 0;
  }

  void writeTo(OutputStream out) throws IOException {
    out.write(bytes, 0, size);
  }

  /** Abbreviates IRIs with these prefixes (name to namespace) from here on. */
  void usePrefixes(Map<String, String> prefixes) {
    prefixByNamespace.clear();
    prefixes.forEach((name, namespace) -> prefixByNamespace.put(namespace, name));
    Arrays.fill(iris, null);
  }

  int size() {
    return size;
  }

  /** Adds again what stands between two earlier sizes. */
  void repeat(int from, int to) {
    append(bytes, from, to);
  }

  TextBuffer ascii(char c) {
    reserve(1);
    bytes[size++] = (byte) c;
    return this;
  }

  TextBuffer ascii(String text) {
    reserve(text.length());
    for (int i = 0; i < text.length(); i++) {
      bytes[size++] = (byte) text.charAt(i);
    }
    return this;
  }

  /** Refuses a statement that no text syntax can hold. */
  static void check(Quad quad) {
    String problem =
        TermRules.isResource(quad.getGraph())
            ? TermRules.problem(quad.getSubject(), quad.getPredicate(), quad.getObject())
            : "A graph name must be an IRI or a blank node: " + RdfException.quote(quad.getGraph());
    if (problem != null) {
      throw new RdfException(problem);
    }
  }

  /** A term of a statement that passed {@link #check}. */
  TextBuffer term(Node node) {
    if (node.isURI()) {
      iri(node.getURI());
    } else if (node.isLiteral()) {
      literal(node);
    } else if (node.isBlank()) {
      ascii("_:").ascii(BlankLabels.spell(node.getBlankNodeLabel()));
    } else {
      Triple triple = node.getTriple();
      ascii("<<( ").term(triple.getSubject()).ascii(' ').term(triple.getPredicate());
      ascii(' ').term(triple.getObject()).ascii(" )>>");
    }
    return this;
  }

  TextBuffer fullIri(String iri) {
    if (!TermRules.hasScheme(iri)) {
      throw new RdfException(
          "The relative IRI <" + RdfException.quote(iri) + "> would change meaning when read");
    }
    ascii('<').escaped(iri, false);
    return ascii('>');
  }

  private void iri(String iri) {
    if (iri.length() > MAX_CACHED_LENGTH) {
      fullIri(iri);
      return;
    }
    int hash = iri.hashCode();
    int slot = (hash ^ hash >>> 12) & (iris.length - 1);
    if (iri.equals(iris[slot])) {
      append(spellings[slot], 0, spellings[slot].length);
      return;
    }
    int start = size;
    abbreviated(iri);
    iris[slot] = iri;
    spellings[slot] = Arrays.copyOfRange(bytes, start, size);
    if (iris.length < MAX_SLOTS && ++misses > iris.length) {
      iris = new String[iris.length * 4];
      spellings = new byte[iris.length][];
    }
  }

  private void abbreviated(String iri) {
    if (!prefixByNamespace.isEmpty()) {
      int local = Math.max(iri.lastIndexOf('#'), iri.lastIndexOf('/')) + 1;
      String prefix = prefixByNamespace.get(iri.substring(0, local));
      if (prefix != null && BlankLabels.isName(iri, local)) {
        ascii(prefix).ascii(':').ascii(iri.substring(local));
        return;
      }
    }
    fullIri(iri);
  }

  private void literal(Node node) {
    ascii('"').escaped(node.getLiteralLexicalForm(), true);
    ascii('"');
    String language = node.getLiteralLanguage();
    if (language.isEmpty()) {
      String datatype = node.getLiteralDatatypeURI();
      if (TermRules.needsLanguage(datatype)) {
        throw new RdfException("A literal of type <" + datatype + "> needs a language tag");
      }
      if (!datatype.equals(XSD_STRING)) {
        ascii("^^").iri(datatype);
      }
      return;
    }
    if (!TermRules.isLanguageTag(language)) {
      throw new RdfException("Not a language tag: " + RdfException.quote(language));
    }
    ascii('@').ascii(language);
    TextDirection direction = node.getLiteralBaseDirection();
    if (direction != null) {
      ascii("--").ascii(direction.direction());
    }
  }

  private void escaped(String text, boolean inString) {
    // Encoding turns a lone surrogate into a question mark.
    byte[] utf8 = text.getBytes(UTF_8);
    boolean[] escaped = inString ? ESCAPED_IN_STRING : ESCAPED_IN_IRI;
    boolean suspect = false;
    int start = 0;
    for (int i = 0; i < utf8.length; i++) {
      byte b = utf8[i];
      suspect |= b == '?';
      if (escaped[b & 0xFF]) {
        append(utf8, start, i);
        start = i + 1;
        int named = inString ? "\"\\\n\r\t\b\f".indexOf(b) : -1;
        if (named < 0) {
          ascii("\\u00").ascii(HexFormat.of().withUpperCase().toHexDigits(b));
        } else {
          ascii('\\').ascii("\"\\nrtbf".charAt(named));
        }
      }
    }
    if (suspect && TermRules.hasLoneSurrogate(text)) {
      throw new RdfException("A term holds half of a surrogate pair");
    }
    append(utf8, start, utf8.length);
  }

  private void append(byte[] source, int from, int to) {
    reserve(to - from);
    System.arraycopy(source, from, bytes, size, to - from);
    size += to - from;
  }

  private void reserve(int count) {
    if (count > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, count), 2 * bytes.length));
    }
  }
}
