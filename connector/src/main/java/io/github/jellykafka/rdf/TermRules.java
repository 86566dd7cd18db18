package io.github.jellykafka.rdf;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.jspecify.annotations.Nullable;

/** What RDF asks of terms in any text syntax. Readers and writers hold to the same rules. */
final class TermRules {
  private static final String RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#";

  private static final boolean[] BARRED_FROM_IRIS = new boolean[128];

  static {
    for (int c = 0; c < BARRED_FROM_IRIS.length; c++) {
      BARRED_FROM_IRIS[c] = c <= ' ' || "<>\"{}|^`\\".indexOf(c) >= 0;
    }
  }

  private TermRules() {}

  /** Why these terms make no RDF triple, or null if they do. */
  static @Nullable String problem(Node subject, Node predicate, Node object) {
    for (int depth = 0; depth <= Limits.TRIPLE_TERM_DEPTH; depth++) {
      if (!isResource(subject)) {
        return "A subject must be an IRI or a blank node: " + RdfException.quote(subject);
      }
      if (!predicate.isURI()) {
        return "A predicate must be an IRI: " + RdfException.quote(predicate);
      }
      if (!object.isTripleTerm()) {
        return object.isLiteral() || isResource(object)
            ? null
            : "Not an RDF term: " + RdfException.quote(object);
      }
      Triple inner = object.getTriple();
      subject = inner.getSubject();
      predicate = inner.getPredicate();
      object = inner.getObject();
    }
    return Limits.TRIPLE_TERMS_TOO_DEEP;
  }

  static boolean isResource(Node node) {
    return node.isURI() || node.isBlank();
  }

  /** Whether a character, or a byte of UTF-8 with or without its sign, may not be in an IRI. */
  static boolean isBarredFromIris(int character) {
    return character >= 0 && character < BARRED_FROM_IRIS.length && BARRED_FROM_IRIS[character];
  }

  static boolean hasScheme(String iri) {
    byte[] start = iri.substring(0, iri.indexOf(':') + 1).getBytes(UTF_8);
    return hasScheme(start, 0, start.length);
  }

  static boolean hasScheme(byte[] iri, int from, int to) {
    for (int i = from; i < to; i++) {
      byte c = iri[i];
      if (c == ':') {
        return i > from && iri[from] >= 'A';
      }
      if (!BlankLabels.isLetterOrDigit(c) && c != '+' && c != '-' && c != '.') {
        return false;
      }
    }
    return false;
  }

  /** Whether literals of this datatype exist only with a language tag. */
  static boolean needsLanguage(String datatype) {
    return datatype.equals(RDF + "langString") || datatype.equals(RDF + "dirLangString");
  }

  /** Letters, then any number of subtags of letters and digits. */
  static boolean isLanguageTag(String tag) {
    byte[] bytes = tag.getBytes(UTF_8);
    return isLanguageTag(bytes, 0, bytes.length);
  }

  static boolean isLanguageTag(byte[] tag, int from, int to) {
    boolean first = true;
    int length = 0;
    for (int i = from; i < to; i++) {
      byte c = tag[i];
      if (c == '-' && length > 0) {
        first = false;
        length = 0;
      } else if (BlankLabels.isLetterOrDigit(c) && (!first || c > '9')) {
        length++;
      } else {
        return false;
      }
    }
    return length > 0;
  }

  static boolean hasLoneSurrogate(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Character.isSurrogate(c)
          && (++i == text.length() || !Character.isSurrogatePair(c, text.charAt(i)))) {
        return true;
      }
    }
    return false;
  }
}
