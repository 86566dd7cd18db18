package io.github.jellykafka.rdf;

import static io.github.jellykafka.rdf.TextWindow.END;

import java.io.IOException;

/**
 * Finds where the tokens of Turtle and its relatives end. A method named {@code endOf...} takes the
 * index at which something starts, gives the one after it, and leaves the position alone.
 */
final class Tokens {
  static final String ESCAPED_IN_NAMES = "_~.-!$&'()*+,;=/?#@%";
  private static final boolean[] IN_NAMES = new boolean[256];

  /** First and last characters of the ranges beyond ASCII that a name may start with. */
  private static final int[] LETTERS = {
    0xC0, 0xD6, 0xD8, 0xF6, 0xF8, 0x2FF, 0x370, 0x37D, 0x37F, 0x1FFF, 0x200C, 0x200D, 0x2070,
    0x218F, 0x2C00, 0x2FEF, 0x3001, 0xD7FF, 0xF900, 0xFDCF, 0xFDF0, 0xFFFD, 0x10000, 0x10FFFF
  };

  /** Those of the ranges that may only follow. */
  private static final int[] MARKS = {0xB7, 0xB7, 0x300, 0x36F, 0x203F, 0x2040};

  static {
    for (int c = 0; c < IN_NAMES.length; c++) {
      IN_NAMES[c] = isLetter(c) || isDigit(c) || c == '_' || c == '-';
    }
  }

  final TextWindow text;

  /** Whether the last IRI, string or local name had a backslash. */
  boolean escaped;

  /** Whether a line break is a token, as in N-Triples, rather than a space. */
  private final boolean lineBased;

  Tokens(TextWindow text, boolean lineBased) {
    this.text = text;
    this.lineBased = lineBased;
  }

  static boolean isLetter(int c) {
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
  }

  static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  /** Moves to the next token, and gives its first byte. Earlier indexes lose their meaning. */
  int next() throws IOException {
    text.release();
    int at = text.position;
    if (at + 1 < text.limit) {
      // Most tokens follow at once, or after one space.
      at += text.bytes[at] == ' ' ? 1 : 0;
      int first = text.bytes[at];
      if (first > ' ' && first != '#') {
        text.position = at;
        return first;
      }
    }
    return skipSpace(true);
  }

  /** As {@link #next}, within a term whose earlier part is still needed. */
  int nextInTerm() throws IOException {
    return skipSpace(false);
  }

  /** Moves past these characters, if they stand at the position. */
  boolean skip(String token) throws IOException {
    boolean found = isAt(token);
    text.position += found ? token.length() : 0;
    return found;
  }

  boolean isAt(String token) throws IOException {
    for (int i = 0; i < token.length(); i++) {
      if (text.peek(text.position + i) != token.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** Moves past the next token, which must be this one. */
  void expect(String token) throws IOException {
    next();
    if (!skip(token)) {
      throw expected("'" + token + "'");
    }
  }

  /** Files that were joined end to end keep their byte order marks. */
  int nextAfterByteOrderMark() throws IOException {
    int first = next();
    return first == 0xEF && skip("\u00EF\u00BB\u00BF") ? next() : first;
  }

  /** The error for what stands at the position. */
  RdfException expected(String wanted) throws IOException {
    int from = text.position;
    int first = text.peek(from);
    String found = first == END ? "the end of the text" : "the end of the line";
    if (first != END && !TextWindow.isBreak(first)) {
      int to = from + 1;
      while (to < text.limit && (text.bytes[to] & 0xFF) > ' ') {
        to++;
      }
      found = "'" + text.text(from, to) + "'";
    }
    return text.error(from, "Expected " + wanted + " but found " + found);
  }

  /** From after the opening bracket to the closing one. */
  int endOfIri(int from) throws IOException {
    escaped = false;
    int at = from;
    while (true) {
      at = Words.endOfPlainIri(text.bytes, at, text.limit);
      int stop = text.peek(at);
      if (stop == '>') {
        return at;
      }
      if (stop == END || stop == '<' || TextWindow.isBreak(stop)) {
        throw text.error(at, "The IRI is not closed with '>'");
      }
      if (stop == ' ' || stop == '\t') {
        throw text.error(at, "An IRI cannot hold a space or a tab; write %20 or %09");
      }
      escaped |= stop == '\\';
      at++;
    }
  }

  /** From after the opening quotes, one or three, to the closing ones. */
  int endOfString(int from, int quote, int quotes) throws IOException {
    escaped = false;
    int at = from;
    while (true) {
      at = Words.endOfPlainString(text.bytes, at, text.limit, quote);
      int stop = text.peek(at);
      if (stop == quote && (quotes == 1 || startsTwo(at + 1, quote))) {
        return at;
      }
      if (stop == END || (quotes == 1 && TextWindow.isBreak(stop))) {
        throw text.error(from - quotes, "The string is not closed with a quote");
      }
      if (TextWindow.isBreak(stop)) {
        text.countBreak(at);
      } else if (stop == '\\') {
        escaped = true;
        at += text.peek(at + 1) > ' ' ? 1 : 0;
      }
      at++;
    }
  }

  boolean startsTwo(int from, int character) throws IOException {
    return text.peek(from) == character && text.peek(from + 1) == character;
  }

  /** A keyword, or a prefix without its colon. It may be empty. */
  int endOfWord(int from) throws IOException {
    int first = text.peek(from);
    return isLetter(first) || isIn(LETTERS, first, from) ? endOfName(from, false) : from;
  }

  /** A blank node's label, or with {@code local} a prefixed name's second part. It may be empty. */
  int endOfLabel(int from, boolean local) throws IOException {
    escaped = false;
    int first = text.peek(from);
    return first == '-' || first == '.' || isIn(MARKS, first, from) ? from : endOfName(from, local);
  }

  /** What follows an at sign: letters, and from the first hyphen on also digits. */
  int endOfTag(int from) throws IOException {
    int at = from;
    while (isLetter(text.peek(at))) {
      at++;
    }
    if (text.peek(at) != '-') {
      return at;
    }
    for (int c = text.peek(at); isLetter(c) || isDigit(c) || c == '-'; c = text.peek(at)) {
      at++;
    }
    return at;
  }

  int endOfDigits(int from) throws IOException {
    int at = from;
    while (isDigit(text.peek(at))) {
      at++;
    }
    return at;
  }

  /** It may be empty. */
  int endOfSign(int from) throws IOException {
    int first = text.peek(from);
    return first == '+' || first == '-' ? from + 1 : from;
  }

  private int endOfName(int from, boolean local) throws IOException {
    int at = from;
    int afterDot = END;
    while (true) {
      at = endOfPlainName(at);
      int stop = text.peek(at);
      int length = stop == END || stop == ' ' ? 0 : lengthInName(stop, at, local);
      if (length == 0) {
        // A last dot ends the statement. Only one is given back, so "ex:Inc.." is read as meant.
        return at == afterDot ? at - 1 : at;
      }
      at += length;
      afterDot = stop == '.' ? at : END;
    }
  }

  private int endOfPlainName(int from) {
    byte[] bytes = text.bytes;
    int at = from;
    while (at < text.limit && IN_NAMES[bytes[at] & 0xFF]) {
      at++;
    }
    return at;
  }

  /** The number of bytes of the character or escape at an index; 0 if it ends the name. */
  private int lengthInName(int first, int at, boolean local) throws IOException {
    if (IN_NAMES[first] || first == '.' || (local && first == ':')) {
      return 1;
    }
    if (local && (first == '%' || first == '\\')) {
      return first == '%' ? percentEscape(at) : backslashEscape(at);
    }
    return isIn(LETTERS, first, at) || isIn(MARKS, first, at)
        ? TextWindow.characterLength((byte) first)
        : 0;
  }

  private int percentEscape(int at) throws IOException {
    if (Character.digit(text.peek(at + 1), 16) < 0 || Character.digit(text.peek(at + 2), 16) < 0) {
      throw text.error(at, "A '%' in a prefixed name needs two hexadecimal digits");
    }
    return 3;
  }

  private int backslashEscape(int at) throws IOException {
    if (ESCAPED_IN_NAMES.indexOf(text.peek(at + 1)) < 0) {
      throw text.error(at, "A prefixed name can escape only " + ESCAPED_IN_NAMES);
    }
    escaped = true;
    return 2;
  }

  private boolean isIn(int[] ranges, int first, int at) {
    if (first < 0x80) {
      return false;
    }
    int character = text.codePointAt(at);
    for (int i = 0; i < ranges.length && character >= ranges[i]; i += 2) {
      if (character <= ranges[i + 1]) {
        return true;
      }
    }
    return false;
  }

  private int skipSpace(boolean release) throws IOException {
    while (true) {
      int first = text.peek(text.position);
      if (first == '#') {
        skipComment(release);
      } else if (first == ' ' || first == '\t' || first == '\f') {
        text.position++;
      } else if (TextWindow.isBreak(first) && !lineBased) {
        text.countBreak(text.position++);
      } else {
        return first;
      }
      if (release) {
        text.release();
      }
    }
  }

  private void skipComment(boolean release) throws IOException {
    do {
      text.position = Words.lineBreak(text.bytes, text.position, text.limit);
      if (release) {
        text.release();
      }
    } while (text.position == text.limit && text.more());
  }
}
