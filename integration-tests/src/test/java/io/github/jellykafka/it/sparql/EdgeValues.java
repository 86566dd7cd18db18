package io.github.jellykafka.it.sparql;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.expr.NodeValue;

/** Terms, in Turtle, at the edges of what stores can hold. */
final class EdgeValues {
  /** No store has a reason to refuse these. */
  static final List<String> ORDINARY =
      List.of(
          "007",
          "9223372036854775807",
          "-12.50",
          "0.123456789012345",
          "0.30000000000000004e0",
          "1.7976931348623157e308",
          "'1.2345678'^^xsd:float",
          "'5'^^xsd:int",
          "'1'^^xsd:boolean",
          "'2024-01-02T03:04:05.120000+05:30'^^xsd:dateTime",
          "'1582-10-10'^^xsd:date",
          "'03:04:05Z'^^xsd:time",
          "'0800'^^xsd:gYear",
          "'colour é 😀'@en-GB",
          "'12abc'^^:custom",
          "<http://example.org/a..b/.c?d=/../e>");

  /** A datatype on each line, then its forms. */
  private static final String FORMS =
      """
      integer 9223372036854775808 -9223372036854775808 -9223372036854775809 +5 -0 1.5 1e3 x
      long 9223372036854775807 9223372036854775808
      unsignedLong 18446744073709551615 -1
      unsignedInt 2147483647 2147483648
      unsignedShort 65535
      byte -128 300
      positiveInteger 0 123456789012345678901234567890
      decimal .5 -0.0 1e3 0.0000000000000000000000000000001 1234567890123456789012345678901234567890.5
      double INF -INF NaN Infinity -0.0 4.9E-324 1e400 1.5f
      float INF NaN -0.0 1e-45 3.4028235E38 16777217
      boolean false TRUE yes
      dateTime 2016-12-31T23:59:60Z 2024-01-02 2024-02-30T00:00:00Z
      dateTime 0001-01-01T00:00:00+05:00 9999-12-31T23:59:59-05:00 2024-01-02T03:04:05-00:00
      dateTimeStamp 2024-01-02T03:04:05.123456789+01:00 2024-01-02T03:04:05
      date 2024 2024-1-2 2024-01-02Z
      time 23:04:05-08:00
      gYear 24 2024+05:00
      gMonth --05 --05+05:00
      gDay ---31 ---01+05:00
      gMonthDay --02-29 --12-31
      duration P1Y P1D P0D P1Y2M3DT4H5M6.5S
      dayTimeDuration PT1S PT36H
      yearMonthDuration P13M
      hexBinary 0aFF
      """;

  private static final List<String> YEARS =
      List.of("-12024", "-1044", "-0044", "0001", "0800", "1582", "1969", "2024", "9999", "12024");
  private static final List<String> ZONES = List.of("", "Z", "Z", "+00:00", "+05:45", "-14:00");

  private EdgeValues() {}

  /** The fixed ones, and as many rounds of seeded random ones. */
  static List<String> unusual(int rounds) {
    List<String> values = new ArrayList<>();
    for (String line : FORMS.lines().toList()) {
      List<String> words = List.of(line.split(" "));
      words.stream().skip(1).forEach(form -> values.add(typed(form, words.get(0))));
    }
    values.add("'<a  b=\"c\"/>'^^<http://www.w3.org/1999/02/22-rdf-syntax-ns#XMLLiteral>");
    values.add("'Point(1.5 2)'^^<http://www.opengis.net/ont/geosparql#wktLiteral>");
    values.add("<nodeID://b1>");
    Random random = new Random(11);
    for (int i = 0; i < rounds; i++) {
      String sign = random.nextBoolean() ? "-" : "";
      values.add(typed(sign + digits(random, 45), "integer"));
      values.add(typed(sign + digits(random, 32) + "." + digits(random, 20), "decimal"));
      values.add(typed(Double.toString(Double.longBitsToDouble(random.nextLong())), "double"));
      values.add(typed(Float.toString(Float.intBitsToFloat(random.nextInt())), "float"));
      String year = YEARS.get(random.nextInt(YEARS.size()));
      String month = "%s-%02d".formatted(year, 1 + random.nextInt(12));
      String day = "%s-%02d".formatted(month, 1 + random.nextInt(28));
      String time = "%02d:59:07.%s".formatted(random.nextInt(24), digits(random, 9));
      String zone = ZONES.get(random.nextInt(ZONES.size()));
      values.add(typed(day + "T" + time + zone, "dateTime"));
      values.add(typed(day + zone, "date"));
      values.add(typed(time + zone, "time"));
      values.add(typed(month + zone, "gYearMonth"));
      values.add(typed(year + zone, "gYear"));
    }
    return values;
  }

  /** Whether two terms differ in nothing but spelling, or the width of an exact number's type. */
  static boolean sameValue(Node sent, Node stored) {
    if (sent.equals(stored)) {
      return true;
    }
    if (!isWellFormed(sent) || !isWellFormed(stored)) {
      return false;
    }
    NodeValue a = NodeValue.makeNode(sent);
    NodeValue b = NodeValue.makeNode(stored);
    if (a.isDecimal() && b.isDecimal()) {
      return new BigDecimal(a.asString()).compareTo(new BigDecimal(b.asString())) == 0;
    }
    if (a.isDateTime() && b.isDateTime()) {
      return a.getDateTime().equals(b.getDateTime());
    }
    if (!sent.getLiteralDatatype().equals(stored.getLiteralDatatype())) {
      return false;
    }
    if (a.isNumber()) {
      return a.isFloat()
          ? Float.compare(a.getFloat(), b.getFloat()) == 0
          : Double.compare(a.getDouble(), b.getDouble()) == 0;
    }
    if (a.hasDateTime()) {
      return a.getDateTime().equals(b.getDateTime());
    }
    if (a.isDuration()) {
      return a.getDuration().equals(b.getDuration());
    }
    return a.isBoolean() ? a.getBoolean() == b.getBoolean() : sent.sameValueAs(stored);
  }

  private static boolean isWellFormed(Node term) {
    return term.isLiteral() && term.getLiteral().isWellFormed();
  }

  private static String typed(String form, String datatype) {
    return "'" + form + "'^^xsd:" + datatype;
  }

  private static String digits(Random random, int most) {
    return random
        .ints(1 + random.nextInt(most), 0, 10)
        .mapToObj(Integer::toString)
        .collect(Collectors.joining());
  }
}
