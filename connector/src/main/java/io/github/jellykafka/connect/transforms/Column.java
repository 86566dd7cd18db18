package io.github.jellykafka.connect.transforms;

import io.github.jellykafka.functions.Terms;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.jena.datatypes.DatatypeFormatException;
import org.apache.jena.datatypes.xsd.XSDDatatype;
import org.apache.jena.graph.Node;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Timestamp;
import org.apache.kafka.connect.errors.DataException;

/** A SELECT's variable as a field of one Connect type, whatever terms it is bound to. */
record Column(String name, String type, Schema schema, Function<String, Object> parse) {
  static final String TYPES = "string, boolean, int32, int64, float64, timestamp or decimal(SCALE)";

  private static final Pattern DECIMAL = Pattern.compile("decimal\\((\\d{1,3})\\)");

  @SuppressWarnings("JavaUtilDate") // It is Connect's type for times.
  static Column of(String name, String type) {
    String plain = type.strip().toLowerCase(Locale.ROOT);
    Matcher decimal = DECIMAL.matcher(plain);
    if (decimal.matches()) {
      int scale = Integer.parseInt(decimal.group(1));
      return of(name, plain, Decimal.builder(scale), text -> toDecimal(text, scale));
    }
    return switch (plain) {
      case "string" -> of(name, plain, SchemaBuilder.string(), text -> text);
      case "boolean" -> of(name, plain, SchemaBuilder.bool(), XSDDatatype.XSDboolean::parse);
      case "int32" -> of(name, plain, SchemaBuilder.int32(), Integer::valueOf);
      case "int64" -> of(name, plain, SchemaBuilder.int64(), Long::valueOf);
      case "float64" -> of(name, plain, SchemaBuilder.float64(), XSDDatatype.XSDdouble::parse);
      case "timestamp" ->
          of(name, plain, Timestamp.builder(), text -> new java.util.Date(Terms.epochMillis(text)));
      default -> throw new IllegalArgumentException("The type '" + type + "' is not " + TYPES);
    };
  }

  private static Column of(
      String name, String type, SchemaBuilder schema, Function<String, Object> parse) {
    return new Column(name, type, schema.optional().build(), parse);
  }

  Object valueOf(Node term) {
    String text = Terms.text(term);
    try {
      return parse.apply(text);
    } catch (IllegalArgumentException | ArithmeticException | DatatypeFormatException e) {
      throw new DataException(
          "?%s is '%s', which does not fit the type %s"
              .formatted(name, StringUtils.abbreviate(text, 200), type),
          e);
    }
  }

  /** Never rounds. An exponent is refused, since a huge one would take all memory to write out. */
  private static BigDecimal toDecimal(String text, int scale) {
    if (!XSDDatatype.XSDdecimal.isValid(text)) {
      throw new NumberFormatException();
    }
    return new BigDecimal(text).setScale(scale, RoundingMode.UNNECESSARY);
  }
}
