package io.github.jellykafka.codec;

import java.math.BigDecimal;
import java.time.Month;
import java.time.Year;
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

  private static final String TIME_SHAPE = "0000-00-00T00:00:00";
  private static final String ZONE_SHAPE = "00:00";
  private static final int MOST_DECIMALS = 9;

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
      return isDateTime(text) ? XSDDatatype.XSDdateTime.parseValidated(text) : null;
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

  private static boolean isDateTime(String text) {
    if (!hasShape(text, 0, TIME_SHAPE)) {
      return false;
    }
    int year = 100 * pair(text, 0) + pair(text, 2);
    int month = pair(text, 5);
    int day = pair(text, 8);
    int zone = fractionEnd(text, TIME_SHAPE.length());
    return year > 0
        && month >= 1
        && month <= 12
        && day >= 1
        && day <= Month.of(month).length(Year.isLeap(year))
        && pair(text, 11) < 24
        && pair(text, 14) < 60
        && pair(text, 17) < 60
        && zone - TIME_SHAPE.length() - 1 <= MOST_DECIMALS
        && isZone(text, zone);
  }

  private static boolean isZone(String text, int at) {
    int length = text.length() - at;
    if (length <= 1) {
      return length == 0 || text.charAt(at) == 'Z';
    }
    return length == 1 + ZONE_SHAPE.length()
        && (text.charAt(at) == '+' || text.charAt(at) == '-')
        && hasShape(text, at + 1, ZONE_SHAPE)
        && pair(text, at + 1) < 14
        && pair(text, at + 4) < 60;
  }

  /** Whether the text has the shape here, where a 0 stands for any digit. */
  private static boolean hasShape(String text, int at, String shape) {
    if (text.length() < at + shape.length()) {
      return false;
    }
    for (int i = 0; i < shape.length(); i++) {
      char found = text.charAt(at + i);
      if (shape.charAt(i) == '0' ? !isDigit(found) : found != shape.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  private static int pair(String text, int at) {
    return 10 * (text.charAt(at) - '0') + (text.charAt(at + 1) - '0');
  }

  /** Past a point and at least one digit, if they are here. */
  private static int fractionEnd(String text, int at) {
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
