package io.github.jellykafka.codec.internal.nodes;

import java.time.Month;
import java.time.Year;
import org.apache.jena.datatypes.xsd.AbstractDateTime;
import org.apache.jena.datatypes.xsd.XSDDateTime;
import org.jspecify.annotations.Nullable;

/** The values that Jena gives to an {@code xsd:dateTime} in its usual forms, read in one pass. */
final class UsualTimes {
  private static final int SECONDS_END = "0000-00-00T00:00:00".length();
  private static final int ZONE_LENGTH = "+00:00".length();
  private static final int MOST_DECIMALS = 9;

  /** What two characters count as if either is no digit: more than any field allows. */
  private static final int NO_NUMBER = 10_000;

  private UsualTimes() {}

  /** The value, or null if the form is not a usual one and Jena must judge it. */
  static @Nullable XSDDateTime of(String text) {
    if (text.length() < SECONDS_END || !hasSeparators(text)) {
      return null;
    }
    int year = 100 * pair(text, 0) + pair(text, 2);
    int month = pair(text, 5);
    int day = pair(text, 8);
    int hour = pair(text, 11);
    int minute = pair(text, 14);
    int second = pair(text, 17);
    int zone = UsualValues.fractionEnd(text, SECONDS_END);
    if (!isDate(year, month, day)
        || hour > 23
        || minute > 59
        || second > 59
        || zone - SECONDS_END - 1 > MOST_DECIMALS) {
      return null;
    }
    int end = zone;
    while (end > SECONDS_END && text.charAt(end - 1) == '0') {
      end--;
    }
    int decimals = Math.max(0, end - SECONDS_END - 1);
    int fraction = decimals == 0 ? 0 : Integer.parseInt(text, SECONDS_END + 1, end, 10);
    int sign = zone == text.length() ? 0 : text.charAt(zone);
    // Jena's own layout of the fields.
    int[] fields = {year, month, day, hour, minute, second, fraction, sign, decimals};
    boolean noOffset = zone == text.length() || (sign == 'Z' && zone + 1 == text.length());
    return noOffset || toUtc(fields, text, zone)
        ? new XSDDateTime(fields, XSDDateTime.FULL_MASK)
        : null;
  }

  /** Applies the offset that ends the text; false if there is no usual one. */
  private static boolean toUtc(int[] fields, String text, int zone) {
    if (text.length() - zone != ZONE_LENGTH
        || (text.charAt(zone) != '+' && text.charAt(zone) != '-')
        || text.charAt(zone + 3) != ':') {
      return false;
    }
    int[] offset = {pair(text, zone + 1), pair(text, zone + 4)};
    if (offset[0] > 13 || offset[1] > 59) {
      return false;
    }
    AbstractDateTime.normalize(fields, offset);
    return true;
  }

  private static boolean hasSeparators(String text) {
    return text.charAt(4) == '-'
        && text.charAt(7) == '-'
        && text.charAt(10) == 'T'
        && text.charAt(13) == ':'
        && text.charAt(16) == ':';
  }

  private static boolean isDate(int year, int month, int day) {
    return year > 0
        && year < NO_NUMBER
        && month >= 1
        && month <= 12
        && day >= 1
        && (day <= 28 || day <= Month.of(month).length(Year.isLeap(year)));
  }

  private static int pair(String text, int at) {
    char tens = (char) (text.charAt(at) - '0');
    char ones = (char) (text.charAt(at + 1) - '0');
    return tens > 9 || ones > 9 ? NO_NUMBER : 10 * tens + ones;
  }
}
