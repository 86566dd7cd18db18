package io.github.jellykafka.rdf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Spells any blank node label so that every text syntax takes it. The spelling depends on the label
 * alone, so a node keeps it in every batch and file, and two labels never share one.
 */
public final class BlankLabels {
  /** No scope holds an X, so scoped labels never start with this. */
  private static final String MARK = "X-";

  private static final Pattern ESCAPE = Pattern.compile("_([0-9a-f]{4})");

  /** A table, since the processor cannot foresee whether a letter or a digit comes next. */
  private static final boolean[] IN_NAMES = new boolean[128];

  static {
    for (int c = 0; c < IN_NAMES.length; c++) {
      IN_NAMES[c] = isLetterOrDigit(c) || c == '_' || c == '-';
    }
  }

  private BlankLabels() {}

  /** The label itself when it is plain; otherwise a mark, and other characters as {@code _002e}. */
  public static String spell(String label) {
    byte[] bytes = label.getBytes(UTF_8);
    if (isPlain(bytes, 0, bytes.length)) {
      return label;
    }
    StringBuilder spelling = new StringBuilder(MARK);
    for (int i = 0; i < label.length(); i++) {
      char c = label.charAt(i);
      if (isLetterOrDigit(c)) {
        spelling.append(c);
      } else {
        spelling.append('_').append(HexFormat.of().toHexDigits(c));
      }
    }
    return spelling.toString();
  }

  /** The inverse of {@link #spell}. What that would not have written stays as it is. */
  public static String read(String spelling) {
    if (!spelling.startsWith(MARK)) {
      return spelling;
    }
    String label =
        ESCAPE
            .matcher(spelling.substring(MARK.length()))
            .replaceAll(
                hex ->
                    Matcher.quoteReplacement(
                        String.valueOf((char) HexFormat.fromHexDigits(hex.group(1)))));
    return spell(label).equals(spelling) ? label : spelling;
  }

  /** Whether the label of these bytes is its own spelling. */
  static boolean isPlain(byte[] label, int from, int to) {
    boolean marked =
        to - from > 1 && label[from] == MARK.charAt(0) && label[from + 1] == MARK.charAt(1);
    return to > from && !marked && isName(label, from, to);
  }

  /** Whether the text is safe as a label or as a prefix's name. */
  static boolean isName(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return isName(bytes, 0, bytes.length);
  }

  private static boolean isName(byte[] text, int from, int to) {
    for (int at = from; at < to; at++) {
      if (!isInNames(text[at])) {
        return false;
      }
    }
    return from == to || text[from] != '-';
  }

  static boolean isInNames(int c) {
    return c >= 0 && c < IN_NAMES.length && IN_NAMES[c];
  }

  static boolean isLetterOrDigit(int c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
  }
}
