package io.github.jellykafka.codec.internal.nodes;

import java.math.BigDecimal;
import org.apache.jena.datatypes.RDFDatatype;
import org.apache.jena.datatypes.xsd.XSDDatatype;
import org.jspecify.annotations.Nullable;

/**
 * The values that Jena gives to numbers and times in their usual forms. Its own way there leads
 * through an XML Schema validator, and takes several times as long.
 */
final class UsualValues {
  /** So many digits always fit a long. */
  private static final int LONG_DIGITS = 18;

  private UsualValues() {}

  /** The value, or null if the form is not a usual one and Jena must judge it. */
  @SuppressWarnings("ReferenceEquality") // Only Jena's own datatypes have these values.
  static @Nullable Object of(String text, RDFDatatype datatype) {
    if (datatype == XSDDatatype.XSDinteger) {
      return number(text, false);
    }
    if (datatype == XSDDatatype.XSDdecimal) {
      return number(text, true);
    }
    if (datatype == XSDDatatype.XSDdateTime) {
      return UsualTimes.of(text);
    }
    if (datatype == XSDDatatype.XSDdouble) {
      return isFloating(text) ? Double.valueOf(text) : null;
    }
    return datatype == XSDDatatype.XSDfloat && isFloating(text) ? Float.valueOf(text) : null;
  }

  /** Jena's value is the narrowest of Integer, Long and a BigDecimal without trailing zeros. */
  private static @Nullable Object number(String text, boolean decimal) {
    int start = text.startsWith("-") ? 1 : 0;
    int point = digitsEnd(text, start);
    int end = decimal ? fractionEnd(text, point) : point;
    if (point == start || end != text.length() || end - start > LONG_DIGITS) {
      return null;
    }
    while (end > point && (text.charAt(end - 1) == '0' || end - 1 == point)) {
      end--;
    }
    long digits = 0;
    for (int i = start; i < end; i++) {
      digits = i == point ? digits : 10 * digits + (text.charAt(i) - '0');
    }
    long value = start == 0 ? digits : -digits;
    if (end > point) {
      return BigDecimal.valueOf(value, end - point - 1);
    }
    if (value == (int) value) {
      return (int) value;
    }
    return value;
  }

  private static boolean isFloating(String text) {
    int start = text.startsWith("-") ? 1 : 0;
    int point = digitsEnd(text, start);
    int end = fractionEnd(text, point);
    if (point == start || end == text.length()) {
      return point > start;
    }
    int exponent =
        text.startsWith("-", end + 1) || text.startsWith("+", end + 1) ? end + 2 : end + 1;
    return (text.charAt(end) == 'e' || text.charAt(end) == 'E')
        && exponent < text.length()
        && digitsEnd(text, exponent) == text.length();
  }

  /** Past a point and at least one digit, if they are here. */
  static int fractionEnd(String text, int at) {
    int end = text.startsWith(".", at) ? digitsEnd(text, at + 1) : at;
    return end == at + 1 ? at : end;
  }

  private static int digitsEnd(String text, int from) {
    int at = from;
    while (at < text.length() && isDigit(text.charAt(at))) {
      at++;
    }
    return at;
  }

  private static boolean isDigit(char character) {
    return character >= '0' && character <= '9';
  }
}
