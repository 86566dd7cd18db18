package io.github.jellykafka.rdf;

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
    if (isPlain(label)) {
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

  private static boolean isPlain(String label) {
    return !label.isEmpty() && !label.startsWith(MARK) && isName(label, 0);
  }

  /** Whether the text from this index on is safe as a label or as a prefixed name's local part. */
  static boolean isName(String text, int from) {
    for (int i = from; i < text.length(); i++) {
      if (!isInNames(text.charAt(i))) {
        return false;
      }
    }
    return !text.startsWith("-", from);
  }

  static boolean isInNames(int c) {
    return c >= 0 && c < IN_NAMES.length && IN_NAMES[c];
  }

  static boolean isLetterOrDigit(int c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
  }
}
