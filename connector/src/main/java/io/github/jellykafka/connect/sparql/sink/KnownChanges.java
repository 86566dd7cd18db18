package io.github.jellykafka.connect.sparql.sink;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.RdfCursor;
import io.github.jellykafka.codec.RdfTerm;
import io.github.jellykafka.codec.RdfTerm.Kind;
import io.github.jellykafka.codec.internal.terms.PackedStatements;
import io.github.jellykafka.codec.internal.terms.Position;
import io.github.jellykafka.codec.internal.terms.TermTable;
import io.github.jellykafka.connect.sparql.protocol.Refusals;
import io.github.jellykafka.connect.sparql.protocol.StoreType;
import io.github.jellykafka.connect.sparql.sink.Literal.Family;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.jena.vocabulary.RDF;
import org.jspecify.annotations.Nullable;

/**
 * The values that each store takes without complaint and then holds as other values. Another
 * spelling of the same value, such as 7 for 007, is not such a change.
 */
final class KnownChanges {
  private static final Pattern DOT_SEGMENT = Pattern.compile("[^?#]*?[:/]\\.\\.?(?:[/?#]|\\z)");
  private static final Pattern WHOLE_NUMBER = Pattern.compile("[+-]?\\d+");
  private static final Pattern NOT_FINITE = Pattern.compile("(?i)[+-]?(inf|infinity|nan)");
  private static final Pattern UTC = Pattern.compile("Z|[+-]00:00");

  /** Control and format characters, and the marks that Blazegraph's collator passes over too. */
  private static final Pattern UNSEEN_BY_COLLATOR =
      Pattern.compile(
          "[\\p{Cc}\\p{Cf}\\u034F\\u0488\\u0489\\u0591-\\u05AF\\u05BD\\u05C4\\u05C5\\u0610-\\u061A"
              + "\\u0640\\u06D6-\\u06DC\\u06DF-\\u06E4\\u06E7\\u06E8\\u06EA-\\u06ED\\u0740\\u0743"
              + "\\u0744\\u0747-\\u074A\\u07FA\\u0951\\u0952\\u0F18\\u0F19\\u0F35\\u0F37\\u0F82"
              + "\\u0F83\\u0F86\\u0F87\\u0FC6\\u17D3\\u180A-\\u180D\\u1A7F\\u1B6B-\\u1B73"
              + "\\u1CD0-\\u1CE8\\u2D7F\\uA670-\\uA672\\uA8E0-\\uA8F1\\uFE00-\\uFE0F\\uFE21"
              + "\\uFE23-\\uFE26\\uFE73\\x{1D165}-\\x{1D244}\\x{E0100}-\\x{E01EF}&&[^\\s\\u0085]]");

  private KnownChanges() {}

  /**
   * What the store would do to the first term of a record that it would change, or null.
   *
   * @param byUpdate whether the record may travel in a SPARQL update
   */
  static @Nullable String in(Change record, StoreType store, boolean byUpdate) {
    Function<RdfTerm, @Nullable String> rule =
        switch (store) {
          case FUSEKI -> term -> onFuseki(term, byUpdate);
          case OXIGRAPH -> KnownChanges::onOxigraph;
          case VIRTUOSO -> term -> onVirtuoso(term, byUpdate);
          case RDF4J, GRAPHDB -> KnownChanges::onRdf4j;
          case BLAZEGRAPH -> KnownChanges::onBlazegraph;
          case QLEVER -> KnownChanges::onQlever;
          case AUTO, NEPTUNE, GENERIC -> null;
        };
    if (rule == null) {
      return null;
    }
    // The steps, and not the statements, have the graph that a key or a setting names.
    String change = in(GraphNames.of(record.steps()).packed(), rule);
    change = change != null ? change : in(record.statements().packed(), rule);
    return change == null && store == StoreType.VIRTUOSO
        ? mergedByVirtuoso(record.statements())
        : change;
  }

  /** Asks once about each term, since the store waits meanwhile. */
  private static @Nullable String in(
      PackedStatements statements, Function<RdfTerm, @Nullable String> rule) {
    TermTable terms = statements.terms();
    int sharedTerms = terms.shared().count();
    BitSet asked = new BitSet(sharedTerms + terms.count());
    String change = null;
    for (int row = 0; change == null && row < statements.size(); row++) {
      for (Position position : Position.OF_TRIPLE) {
        int id = statements.term(row, position);
        if (change == null && !asked.get(sharedTerms + id)) {
          asked.set(sharedTerms + id);
          change = in(new RdfTerm(terms, id), rule);
        }
      }
    }
    return change;
  }

  private static @Nullable String in(RdfTerm term, Function<RdfTerm, @Nullable String> rule) {
    if (term.kind() == Kind.TRIPLE_TERM) {
      String change = in(term.subject(), rule);
      change = change != null ? change : in(term.predicate(), rule);
      return change != null ? change : in(term.object(), rule);
    }
    String change = rule.apply(term);
    return change == null ? null : Refusals.quoting(change, term.toString());
  }

  /** A literal's datatype, or "" for any other term. */
  private static String datatypeOf(RdfTerm term) {
    return term.kind() == Kind.LITERAL ? term.datatype() : "";
  }

  private static @Nullable String onFuseki(RdfTerm term, boolean byUpdate) {
    String datatype = datatypeOf(term);
    Literal stamp = datatype.equals(Literal.XSD + "dateTimeStamp") ? Literal.of(term) : null;
    if (stamp != null) {
      return stamp.isTakenByJena()
          ? null
          : "Fuseki's TDB2 makes a dateTime of an ill-formed dateTimeStamp";
    }
    if (!byUpdate) {
      return null;
    }
    String iri = term.kind() == Kind.IRI ? term.text() : datatype;
    return (iri.contains("/.") || iri.contains(":.")) && DOT_SEGMENT.matcher(iri).lookingAt()
        ? "Fuseki's update endpoint takes the segments . and .. out of an IRI"
        : null;
  }

  private static @Nullable String onOxigraph(RdfTerm term) {
    Literal literal = Literal.of(term);
    if (literal == null) {
      return null;
    }
    boolean readAnyway =
        switch (literal.family()) {
          case INTEGER -> !literal.is("integer") && WHOLE_NUMBER.matcher(literal.form()).matches();
          case FLOATING -> NOT_FINITE.matcher(literal.form()).matches();
          default -> literal.is("dateTimeStamp");
        };
    return readAnyway && !literal.isWellFormed()
        ? "Oxigraph makes a valid value of this ill-formed literal"
        : null;
  }

  private static @Nullable String onRdf4j(RdfTerm term) {
    return datatypeOf(term).equals(RDF.uri + "langString") && term.language().isEmpty()
        ? "RDF4J makes a plain string of an rdf:langString that has no tag"
        : null;
  }

  private static @Nullable String onVirtuoso(RdfTerm term, boolean byUpdate) {
    if (term.kind() == Kind.IRI) {
      return term.text().startsWith("nodeID://")
          ? "Virtuoso takes this IRI for one of its blank nodes"
          : null;
    }
    Literal literal = Literal.of(term);
    if (literal == null) {
      String datatype = datatypeOf(term);
      boolean rewritten =
          datatype.equals("http://www.opengis.net/ont/geosparql#wktLiteral")
              || datatype.equals("http://www.openlinksw.com/schemas/virtrdf#Geometry")
              || datatype.equals(RDF.uri + "XMLLiteral");
      return rewritten ? "Virtuoso rewrites geometries and XML, and retypes or rounds some" : null;
    }
    if (!literal.isWellFormed()) {
      return "Virtuoso makes what it can of an ill-formed literal";
    }
    return switch (literal.family()) {
      case INTEGER ->
          literal.bits() > (literal.is("unsignedInt") ? 31 : 63)
              ? "Virtuoso keeps an integer in 64 signed bits, and an xsd:unsignedInt in 32"
              : null;
      case DECIMAL -> {
        BigDecimal number = new BigDecimal(literal.form());
        int digits = number.precision() - number.scale() + literal.fractionDigits();
        yield literal.fractionDigits() > 15 || digits > 40
            ? "Virtuoso rounds a decimal to 40 digits, and to 15 after the point"
            : null;
      }
      case FLOATING -> {
        BigDecimal number = literal.number();
        boolean rounded = number != null && (number.scale() > 15 || literal.isNegativeZero());
        yield byUpdate && literal.is("float") && rounded
            ? "Virtuoso's update endpoint rounds a float to 15 digits after the point, and -0 to 0"
            : null;
      }
      case TEMPORAL ->
          literal.fractionDigits() > 6
                  || literal.year().startsWith("-0")
                  || literal.zone().equals("-00:00")
              ? "Virtuoso cuts time to microseconds, garbles the years -999 to -1, and drops the"
                  + " zone -00:00"
              : null;
      case DURATION -> "Virtuoso makes a number of a duration";
      case BOOLEAN -> null;
    };
  }

  /** Virtuoso's index compares numbers by value, and true as 1. */
  private static @Nullable String mergedByVirtuoso(RdfBatch statements) {
    Map<List<Object>, RdfTerm> seen = new HashMap<>();
    for (RdfCursor quad = statements.cursor(); quad.next(); ) {
      Literal literal = Literal.of(quad.object());
      if (literal == null
          || literal.family() == Family.TEMPORAL
          || literal.family() == Family.DURATION) {
        continue;
      }
      BigDecimal value =
          switch (literal.form()) {
            case "true" -> BigDecimal.ONE;
            case "false" -> BigDecimal.ZERO;
            default -> literal.number();
          };
      RdfTerm earlier =
          value == null
              ? null
              : seen.putIfAbsent(
                  List.of(quad.graph(), quad.subject(), quad.predicate(), value), quad.object());
      if (earlier != null && !earlier.datatype().equals(quad.object().datatype())) {
        return Refusals.quoting(
            "Virtuoso keeps only one of the equal numbers of a subject and predicate",
            earlier + " and " + quad.object());
      }
    }
    return null;
  }

  private static @Nullable String onBlazegraph(RdfTerm term) {
    Literal literal = Literal.of(term);
    if (literal == null) {
      return term.kind() == Kind.BLANK_NODE ? null : mergedByBlazegraph(term.text());
    }
    if (literal.family() == Family.DURATION || literal.is("dateTimeStamp")) {
      return null;
    }
    if (!literal.isWellFormed()) {
      return "Blazegraph makes what it can of an ill-formed literal";
    }
    if (literal.family() == Family.FLOATING) {
      boolean overflows = literal.number() != null && Double.isInfinite(literal.magnitude());
      return literal.isNegativeZero() || overflows
          ? "Blazegraph stores -0 as 0, and garbles a number beyond its datatype's range"
          : null;
    }
    return literal.family() != Family.TEMPORAL || survivesAsInstant(literal)
        ? null
        : "Blazegraph keeps dates and times as milliseconds in UTC, which cannot give this one back";
  }

  private static boolean survivesAsInstant(Literal literal) {
    boolean utc = UTC.matcher(literal.zone()).matches();
    if (literal.is("time")) {
      return utc && literal.fractionDigits() <= 3;
    }
    if (literal.is("dateTime")) {
      // Its calendar has no year 0 for a time zone to move a date into.
      boolean nearYearZero = literal.year().matches("-?000[01]");
      return !literal.zone().isEmpty() && literal.fractionDigits() <= 3 && (utc || !nearYearZero);
    }
    return literal.zone().isEmpty()
        && literal.year().replace("-", "").length() <= 4
        && !literal.form().equals("--02-29");
  }

  /** Blazegraph looks text up by its sort key, so the first text with a key stands for all. */
  private static @Nullable String mergedByBlazegraph(String text) {
    if (text.chars().allMatch(c -> c >= ' ' && c <= '~')) {
      return null;
    }
    Matcher unseen = UNSEEN_BY_COLLATOR.matcher(text);
    if (unseen.find()) {
      return "Blazegraph takes text with U+%04X for the same text without it"
          .formatted(unseen.group().codePointAt(0));
    }
    return Normalizer.isNormalized(text, Normalizer.Form.NFC)
        ? null
        : "Blazegraph takes text that is not in Unicode's form NFC for the text that is";
  }

  private static @Nullable String onQlever(RdfTerm term) {
    Literal literal = Literal.of(term);
    if (literal == null || !literal.isWellFormed()) {
      return null;
    }
    return switch (literal.family()) {
      case INTEGER -> literal.bits() > 59 ? "QLever keeps an integer in 60 signed bits" : null;
      case DECIMAL, FLOATING -> {
        BigDecimal number = literal.number();
        yield number != null && number.precision() > 13
            ? "QLever gives back 13 digits of a number that is not an integer"
            : null;
      }
      default -> null;
    };
  }
}
