package io.github.jellykafka.rdf;

import static io.github.jellykafka.codec.internal.terms.TermTable.NONE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.codec.internal.terms.LanguageTags;
import io.github.jellykafka.codec.internal.terms.TermTableBuilder;
import io.github.jellykafka.rdf.Unescaped.Place;
import java.io.IOException;
import java.util.Arrays;

/** Reads the literal at the position, and gives its id. Lexical forms stay as they are written. */
final class LiteralReader {
  private static final byte[] INTEGER = xsd("integer");
  private static final byte[] DECIMAL = xsd("decimal");
  private static final byte[] DOUBLE = xsd("double");
  private static final byte[] BOOLEAN = xsd("boolean");
  private static final int LONGEST_SUBTAG = 8;

  private final Tokens tokens;
  private final TextWindow text;
  private final TermTableBuilder terms;
  private final IriReader iris;
  private final Unescaped lexicalForm;
  private final boolean strict;

  LiteralReader(Tokens tokens, TermTableBuilder terms, IriReader iris, boolean strict) {
    this.tokens = tokens;
    this.text = tokens.text;
    this.terms = terms;
    this.iris = iris;
    this.strict = strict;
    this.lexicalForm = new Unescaped(text, strict);
  }

  /** A string within one or three of this quote, with its language or datatype. */
  int string(int quote, int quotes) throws IOException {
    int start = text.position;
    int close = tokens.endOfString(start + quotes, quote, quotes);
    boolean escaped = tokens.escaped;
    text.position = close + quotes;
    int qualifier =
        switch (tokens.nextInTerm()) {
          case '@' -> language();
          case '^' -> datatype();
          default -> NONE;
        };
    lexicalForm.read(start + quotes, close, escaped, Place.STRING);
    return checked(
        terms.literal(qualifier, lexicalForm.bytes, lexicalForm.from, lexicalForm.to), start);
  }

  /** A number or a boolean without quotes; none if there is neither. */
  int bare(int first) throws IOException {
    if (!Tokens.isLetter(first)) {
      return number();
    }
    int end = tokens.endOfWord(text.position);
    String word = text.text(text.position, end);
    return word.equals("true") || word.equals("false") ? upTo(end, BOOLEAN) : NONE;
  }

  private int number() throws IOException {
    int digits = tokens.endOfSign(text.position);
    int whole = tokens.endOfDigits(digits);
    int fraction = text.peek(whole) == '.' ? tokens.endOfDigits(whole + 1) : whole;
    boolean hasFraction = fraction > whole + 1;
    if (whole == digits && !hasFraction) {
      return NONE;
    }
    if ((text.peek(fraction) | 0x20) != 'e') {
      // A dot that no digit follows ends the statement.
      return hasFraction ? upTo(fraction, DECIMAL) : upTo(whole, INTEGER);
    }
    int exponent = tokens.endOfSign(fraction + 1);
    int end = tokens.endOfDigits(exponent);
    if (end == exponent) {
      throw text.error(fraction, "The exponent of the number has no digits");
    }
    return upTo(end, DOUBLE);
  }

  private int upTo(int end, byte[] datatype) {
    int start = text.position;
    text.position = end;
    return checked(
        terms.literal(terms.iri(datatype, 0, datatype.length), text.bytes, start, end), start);
  }

  private int checked(int literal, int start) {
    if (terms.isTooLong(literal)) {
      throw text.error(start, Limits.NUMBER_TOO_LONG);
    }
    return literal;
  }

  private int datatype() throws IOException {
    if (!tokens.skip("^^")) {
      throw tokens.expected("'^^'");
    }
    int first = tokens.nextInTerm();
    int start = text.position;
    int iri = iris.read(first);
    if (iri == NONE) {
      throw tokens.expected("the IRI of a datatype");
    }
    if (terms.needsLanguage(iri)) {
      throw text.error(start, "A literal of type <" + terms.text(iri) + "> needs a language tag");
    }
    return terms.asDatatype(iri);
  }

  private int language() throws IOException {
    int from = text.position + 1;
    int end = tokens.endOfTag(from);
    int direction = direction(from, end);
    int to = direction == LanguageTags.NO_DIRECTION ? end : end - "--ltr".length();
    boolean wellFormed =
        TermRules.isLanguageTag(text.bytes, from, to) && !(strict && hasLongSubtag(from, to));
    int language = wellFormed ? terms.language(text.bytes, from, to, direction) : NONE;
    if (language == NONE) {
      throw text.error(
          from, "Not a language tag, or one with --ltr or --rtl: " + text.text(from, end));
    }
    text.position = end;
    return language;
  }

  private int direction(int from, int end) {
    if (end - from <= "--ltr".length()) {
      return LanguageTags.NO_DIRECTION;
    }
    return switch (text.text(end - "--ltr".length(), end)) {
      case "--ltr" -> LanguageTags.LTR;
      case "--rtl" -> LanguageTags.RTL;
      default -> LanguageTags.NO_DIRECTION;
    };
  }

  private boolean hasLongSubtag(int from, int to) {
    return Arrays.stream(text.text(from, to).split("-"))
        .anyMatch(subtag -> subtag.length() > LONGEST_SUBTAG);
  }

  private static byte[] xsd(String name) {
    return "http://www.w3.org/2001/XMLSchema#".concat(name).getBytes(UTF_8);
  }
}
