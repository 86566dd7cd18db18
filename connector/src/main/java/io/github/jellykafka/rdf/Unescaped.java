package io.github.jellykafka.rdf;

import static java.nio.charset.StandardCharsets.UTF_8;

/** The text of a token with its escapes replaced, as a range of bytes until the next is read. */
final class Unescaped {
  /** Where a backslash stands, which decides what may follow it. */
  enum Place {
    IRI("", ""),
    STRING("tbnrf\"'\\", "\t\b\n\r\f\"'\\"),
    LOCAL_NAME(Tokens.ESCAPED_IN_NAMES, Tokens.ESCAPED_IN_NAMES);

    private final String written;
    private final String meant;

    Place(String written, String meant) {
      this.written = written;
      this.meant = meant;
    }
  }

  private static final int KEPT_BYTES = 64 << 10;
  private static final int SHORT_ESCAPE = "\\uFFFF".length();
  private static final int LONG_ESCAPE = "\\U0010FFFF".length();

  byte[] bytes = {};
  int from;
  int to;

  private final TextWindow text;
  private final boolean strict;
  private byte[] scratch = {};

  Unescaped(TextWindow text, boolean strict) {
    this.text = text;
    this.strict = strict;
  }

  /** Takes a range of the window, which is copied only if it is escaped. */
  void read(int start, int end, boolean escaped, Place place) {
    if (escaped) {
      replaceEscapes(start, end, place);
    } else {
      use(text.bytes, start, end);
    }
  }

  void set(String replacement) {
    byte[] utf8 = replacement.getBytes(UTF_8);
    use(utf8, 0, utf8.length);
  }

  @Override
  public String toString() {
    return new String(bytes, from, to - from, UTF_8);
  }

  private void use(byte[] array, int start, int end) {
    // Storing a reference costs more than comparing it.
    if (bytes != array) {
      bytes = array;
    }
    from = start;
    to = end;
  }

  private void replaceEscapes(int start, int end, Place place) {
    // No escape is shorter than what it stands for.
    if (scratch.length < end - start || scratch.length > KEPT_BYTES) {
      scratch = new byte[end - start];
    }
    use(scratch, 0, 0);
    byte[] source = text.bytes;
    for (int at = start; at < end; ) {
      if (source[at] == '\\') {
        at = replaceEscape(at, end, place);
      } else {
        scratch[to++] = source[at++];
      }
    }
  }

  /** Gives the index after the escape. */
  private int replaceEscape(int at, int end, Place place) {
    byte kind = text.bytes[at + 1];
    if (kind == 'u' || kind == 'U') {
      return replaceCodePoint(at, end);
    }
    int known = place.written.indexOf(kind);
    if (known < 0) {
      throw text.error(at, "Not an escape here: \\" + Character.toString(text.codePointAt(at + 1)));
    }
    scratch[to++] = (byte) place.meant.charAt(known);
    return at + 2;
  }

  private int replaceCodePoint(int at, int end) {
    int point = codePoint(at, end);
    int next = at + length(at);
    // Some programs write a character beyond U+FFFF as the two halves that UTF-16 has for it.
    if (!strict && isSurrogate(point) && next < end && text.bytes[next] == '\\') {
      int low = codePoint(next, end);
      if (isSurrogate(low) && Character.isSurrogatePair((char) point, (char) low)) {
        point = Character.toCodePoint((char) point, (char) low);
        next += length(next);
      }
    }
    if (isSurrogate(point)) {
      throw text.error(at, "An escape stands for half of a surrogate pair");
    }
    for (byte each : Character.toString(point).getBytes(UTF_8)) {
      scratch[to++] = each;
    }
    return next;
  }

  private int codePoint(int at, int end) {
    int after = at + length(at);
    long point = after <= end && (text.bytes[at + 1] | 0x20) == 'u' ? 0 : -1;
    for (int i = at + 2; i < after && point >= 0; i++) {
      point = point << 4 | Character.digit(text.bytes[i], 16);
    }
    if (point < 0 || point > Character.MAX_CODE_POINT) {
      throw text.error(at, "Not the escape of a character: " + text.text(at, Math.min(after, end)));
    }
    return (int) point;
  }

  private int length(int escape) {
    return text.bytes[escape + 1] == 'u' ? SHORT_ESCAPE : LONG_ESCAPE;
  }

  private static boolean isSurrogate(int point) {
    return point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE;
  }
}
