package io.github.jellykafka.connect.sparql.sink;

import io.github.jellykafka.codec.RdfTerm;
import io.github.jellykafka.codec.internal.nodes.Literals;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.jena.datatypes.DatatypeFormatException;
import org.jspecify.annotations.Nullable;

/**
 * A literal of a datatype that stores keep by value, and the measures that decide whether it fits.
 * Only {@link #isWellFormed} may be asked of one that is not.
 *
 * @param datatype the name within XSD, such as {@code dateTime}
 */
record Literal(String form, String datatype, Family family) {
  enum Family {
    INTEGER,
    DECIMAL,
    FLOATING,
    BOOLEAN,
    TEMPORAL,
    DURATION
  }

  static final String XSD = "http://www.w3.org/2001/XMLSchema#";

  private static final Set<String> YEARLESS = Set.of("time", "gMonth", "gDay", "gMonthDay");
  private static final Pattern YEAR = Pattern.compile("-?\\d+");
  private static final Pattern ZONE = Pattern.compile("(Z|[+-]\\d\\d:\\d\\d)\\z");
  private static final Pattern FRACTION = Pattern.compile("\\.(\\d*[1-9])");

  /** Null for any other term. */
  static @Nullable Literal of(RdfTerm term) {
    String iri = term.kind() == RdfTerm.Kind.LITERAL ? term.datatype() : "";
    if (!iri.startsWith(XSD)) {
      return null;
    }
    String datatype = iri.substring(XSD.length());
    Family family =
        switch (datatype) {
          case "integer", "long", "int", "short", "byte" -> Family.INTEGER;
          case "unsignedLong", "unsignedInt", "unsignedShort", "unsignedByte" -> Family.INTEGER;
          case "positiveInteger", "nonNegativeInteger" -> Family.INTEGER;
          case "negativeInteger", "nonPositiveInteger" -> Family.INTEGER;
          case "decimal" -> Family.DECIMAL;
          case "double", "float" -> Family.FLOATING;
          case "boolean" -> Family.BOOLEAN;
          case "dateTime", "dateTimeStamp", "date", "time" -> Family.TEMPORAL;
          case "gYear", "gYearMonth", "gMonth", "gMonthDay", "gDay" -> Family.TEMPORAL;
          case "duration", "dayTimeDuration", "yearMonthDuration" -> Family.DURATION;
          default -> null;
        };
    return family == null ? null : new Literal(term.text(), datatype, family);
  }

  static boolean isNan(RdfTerm term) {
    Literal literal = of(term);
    return literal != null
        && literal.family == Family.FLOATING
        && literal.form().toLowerCase(Locale.ROOT).contains("nan");
  }

  boolean is(String name) {
    return datatype.equals(name);
  }

  /** Jena lets spaces around a form pass, which RDF does not. */
  boolean isWellFormed() {
    return form.equals(form.trim()) && isTakenByJena();
  }

  boolean isTakenByJena() {
    try {
      return value() != null;
    } catch (DatatypeFormatException illFormed) {
      return false;
    } catch (RuntimeException pastJenasRange) {
      // It has passed the syntax check by then, as a time with eleven decimals does.
      return true;
    }
  }

  /** The bits that an integer needs beside its sign. */
  int bits() {
    return new BigInteger(form).bitLength();
  }

  /** A number's value, without trailing zeros. Null for infinities and NaN. */
  @Nullable BigDecimal number() {
    try {
      return new BigDecimal(form).stripTrailingZeros();
    } catch (NumberFormatException notFinite) {
      return null;
    }
  }

  /** The magnitude of a double or a float. */
  double magnitude() {
    return Math.abs(((Number) value()).doubleValue());
  }

  boolean isNegativeZero() {
    return form.startsWith("-") && magnitude() == 0;
  }

  /** The digits after the point, up to the last that is not 0. */
  int fractionDigits() {
    Matcher fraction = FRACTION.matcher(form);
    return fraction.find() ? fraction.group(1).length() : 0;
  }

  /** The year as it is written, or "" if the datatype has none. */
  String year() {
    Matcher year = YEAR.matcher(form);
    return !YEARLESS.contains(datatype) && year.lookingAt() ? year.group() : "";
  }

  /** The time zone as it is written, or "". */
  String zone() {
    Matcher zone = ZONE.matcher(form);
    return zone.find() ? zone.group() : "";
  }

  private Object value() {
    return Literals.datatype(XSD + datatype).parse(form);
  }
}
