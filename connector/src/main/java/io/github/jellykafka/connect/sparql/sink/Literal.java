package io.github.jellykafka.connect.sparql.sink;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.jena.datatypes.xsd.XSDDatatype;
import org.apache.jena.graph.Node;
import org.jspecify.annotations.Nullable;

/**
 * A literal of a datatype that stores keep by value, and the measures that decide whether it fits.
 * Only {@link #isWellFormed} may be asked of one that is not.
 *
 * @param datatype the name within XSD, such as {@code dateTime}
 */
record Literal(Node node, String datatype, Family family) {
  enum Family {
    INTEGER,
    DECIMAL,
    FLOATING,
    BOOLEAN,
    TEMPORAL,
    DURATION
  }

  private static final String XSD = XSDDatatype.XSD + "#";
  private static final Set<String> YEARLESS = Set.of("time", "gMonth", "gDay", "gMonthDay");
  private static final Pattern YEAR = Pattern.compile("-?\\d+");
  private static final Pattern ZONE = Pattern.compile("(Z|[+-]\\d\\d:\\d\\d)\\z");
  private static final Pattern FRACTION = Pattern.compile("\\.(\\d*[1-9])");

  /** Null for any other term. */
  static @Nullable Literal of(Node term) {
    if (!term.isLiteral() || !term.getLiteralDatatypeURI().startsWith(XSD)) {
      return null;
    }
    String datatype = term.getLiteralDatatypeURI().substring(XSD.length());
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
    return family == null ? null : new Literal(term, datatype, family);
  }

  static boolean isNan(Node term) {
    Literal literal = of(term);
    return literal != null
        && literal.family == Family.FLOATING
        && literal.form().toLowerCase(Locale.ROOT).contains("nan");
  }

  String form() {
    return node.getLiteralLexicalForm();
  }

  boolean is(String name) {
    return datatype.equals(name);
  }

  /** Jena lets spaces around a form pass, which RDF does not. */
  boolean isWellFormed() {
    return form().equals(form().trim()) && node.getLiteral().isWellFormed();
  }

  /** The bits that an integer needs beside its sign. */
  int bits() {
    return new BigInteger(form()).bitLength();
  }

  /** A number's value, without trailing zeros. Null for infinities and NaN. */
  @Nullable BigDecimal number() {
    try {
      return new BigDecimal(form()).stripTrailingZeros();
    } catch (NumberFormatException notFinite) {
      return null;
    }
  }

  /** The magnitude of a double or a float. */
  double magnitude() {
    return Math.abs(((Number) node.getLiteralValue()).doubleValue());
  }

  boolean isNegativeZero() {
    return form().startsWith("-") && magnitude() == 0;
  }

  /** The digits after the point, up to the last that is not 0. */
  int fractionDigits() {
    Matcher fraction = FRACTION.matcher(form());
    return fraction.find() ? fraction.group(1).length() : 0;
  }

  /** The year as it is written, or "" if the datatype has none. */
  String year() {
    Matcher year = YEAR.matcher(form());
    return !YEARLESS.contains(datatype) && year.lookingAt() ? year.group() : "";
  }

  /** The time zone as it is written, or "". */
  String zone() {
    Matcher zone = ZONE.matcher(form());
    return zone.find() ? zone.group() : "";
  }
}
