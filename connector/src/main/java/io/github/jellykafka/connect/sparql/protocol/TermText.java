package io.github.jellykafka.connect.sparql.protocol;

import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.jena.datatypes.xsd.XSDDatatype;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.TextDirection;
import org.apache.jena.graph.Triple;
import org.apache.kafka.connect.errors.DataException;

/**
 * Writes terms as text that means the same in N-Triples, Turtle and SPARQL, on every store.
 *
 * <p>An N-Triples writer does not do: SPARQL lets a store expand code point escapes before it
 * parses, so no escape can keep a character inside an IRI, and an escaped backslash can start one.
 * What cannot be written safely is refused with a {@link DataException}.
 */
public final class TermText {
  private static final Pattern LANGUAGE = Pattern.compile("[a-zA-Z]++(?:-[a-zA-Z0-9]++)*+");
  private static final String STRING = XSDDatatype.XSDstring.getURI();
  private static final int MAX_QUOTED = 200;
  private static final boolean[] BANNED_IN_IRI = new boolean[128];

  static {
    for (int c = 0; c < BANNED_IN_IRI.length; c++) {
      BANNED_IN_IRI[c] = c <= ' ' || "<>\"{}|^`\\".indexOf(c) >= 0;
    }
  }

  private final StringBuilder out;
  private final UnaryOperator<String> blankNodes;

  /** Appends to a builder, with a function that gives the text for a blank node's label. */
  public TermText(StringBuilder out, UnaryOperator<String> blankNodes) {
    this.out = out;
    this.blankNodes = blankNodes;
  }

  /** An IRI in its angle brackets. */
  public static String iri(String iri) {
    checkIri(iri);
    return '<' + iri + '>';
  }

  /** Whether a blank node stands anywhere in the triple, however deep. */
  public static boolean holdsBlankNode(Triple triple) {
    return holdsBlankNode(triple.getSubject()) || holdsBlankNode(triple.getObject());
  }

  public static boolean holdsBlankNode(Node term) {
    return term.isTripleTerm() ? holdsBlankNode(term.getTriple()) : term.isBlank();
  }

  /** Appends three terms that make a legal RDF triple. Stores drop others without a word. */
  public void triple(Node subject, Node predicate, Node object) {
    if (!subject.isURI() && !subject.isBlank()) {
      throw refusal("A subject must be an IRI or a blank node", subject.toString());
    }
    if (!predicate.isURI()) {
      throw refusal("A predicate must be an IRI", predicate.toString());
    }
    term(subject);
    out.append(' ');
    term(predicate);
    out.append(' ');
    term(object);
  }

  /** Appends a term, with no line break in it. */
  public void term(Node term) {
    if (term.isURI()) {
      appendIri(term.getURI());
    } else if (term.isLiteral()) {
      literal(term);
    } else if (term.isBlank()) {
      out.append(blankNodes.apply(term.getBlankNodeLabel()));
    } else if (term.isTripleTerm()) {
      Triple triple = term.getTriple();
      out.append("<<( ");
      triple(triple.getSubject(), triple.getPredicate(), triple.getObject());
      out.append(" )>>");
    } else {
      throw refusal("Not an RDF term", term.toString());
    }
  }

  private void appendIri(String iri) {
    checkIri(iri);
    out.append('<').append(iri).append('>');
  }

  private void literal(Node literal) {
    quoted(literal.getLiteralLexicalForm());
    String language = literal.getLiteralLanguage();
    if (!language.isEmpty()) {
      if (!LANGUAGE.matcher(language).matches()) {
        throw refusal("Not a language tag", language);
      }
      out.append('@').append(language);
      TextDirection direction = literal.getLiteralBaseDirection();
      if (direction != null) {
        out.append("--").append(direction.direction());
      }
    } else if (!STRING.equals(literal.getLiteralDatatypeURI())) {
      out.append("^^");
      appendIri(literal.getLiteralDatatypeURI());
    }
  }

  private void quoted(String text) {
    out.append('"');
    int copied = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Character.isSurrogate(c)) {
        checkPaired(text, i);
      } else if (c < ' '
          || c == '"'
          || c == '\\'
          || ((c == 'u' || c == 'U') && i > 0 && text.charAt(i - 1) == '\\')) {
        out.append(text, copied, i).append(escape(c));
        copied = i + 1;
      }
    }
    out.append(copied == 0 ? text : text.substring(copied)).append('"');
  }

  private static String escape(char c) {
    return switch (c) {
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      case '"' -> "\\\"";
      case '\\' -> "\\\\";
      default -> "\\u%04X".formatted((int) c);
    };
  }

  private static void checkIri(String iri) {
    for (int i = 0; i < iri.length(); i++) {
      char c = iri.charAt(i);
      if (c < BANNED_IN_IRI.length) {
        if (BANNED_IN_IRI[c]) {
          throw refusal("An IRI cannot hold U+%04X".formatted((int) c), iri);
        }
      } else if (Character.isSurrogate(c)) {
        checkPaired(iri, i);
      }
    }
    if (!hasScheme(iri)) {
      throw refusal("An IRI must be absolute, or the store would make another of it", iri);
    }
  }

  private static boolean hasScheme(String iri) {
    for (int i = 0; i < iri.length(); i++) {
      char c = iri.charAt(i);
      boolean letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
      if (!letter && (i == 0 || !((c >= '0' && c <= '9') || c == '+' || c == '-' || c == '.'))) {
        return i > 0 && c == ':';
      }
    }
    return false;
  }

  private static void checkPaired(String text, int i) {
    int first = Character.isHighSurrogate(text.charAt(i)) ? i : i - 1;
    if (first < 0 || !Character.isSupplementaryCodePoint(text.codePointAt(first))) {
      throw refusal("UTF-8 cannot hold a lone surrogate", text);
    }
  }

  /** An error that quotes a user's text. */
  public static DataException refusal(String reason, String text) {
    return new DataException(quoting(reason, text));
  }

  /** A reason and the user's text that it is about, shortened and on one line. */
  public static String quoting(String reason, String text) {
    String shown = text.length() > MAX_QUOTED ? text.substring(0, MAX_QUOTED) + "..." : text;
    return reason + ": " + shown.replaceAll("\\p{Cntrl}", "?");
  }
}
