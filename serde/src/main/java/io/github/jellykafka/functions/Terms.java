package io.github.jellykafka.functions;

import io.github.jellykafka.codec.RdfTerm;
import javax.xml.datatype.DatatypeConstants;
import javax.xml.datatype.DatatypeFactory;
import javax.xml.datatype.XMLGregorianCalendar;
import org.apache.jena.graph.Node;
import org.apache.jena.riot.out.NodeFmtLib;

/** RDF terms as the plain values that keys, columns and timestamps hold. */
public final class Terms {
  private static final DatatypeFactory CALENDARS = DatatypeFactory.newDefaultInstance();

  // Well before milliseconds overflow a long.
  private static final int MAX_YEAR = 1_000_000;

  private Terms() {}

  /** An IRI as it is, a literal's lexical form, {@code _:label}, or a triple term in N-Triples. */
  public static String text(Node term) {
    if (term.isURI()) {
      return term.getURI();
    }
    if (term.isLiteral()) {
      return term.getLiteralLexicalForm();
    }
    return term.isBlank() ? "_:" + term.getBlankNodeLabel() : NodeFmtLib.strNT(term);
  }

  /** A subject or a graph as the key that {@link Grouping} gives it. */
  public static String key(RdfTerm term) {
    return switch (term.kind()) {
      case IRI, LITERAL -> term.text();
      case BLANK_NODE -> "_:" + term.text();
      case DEFAULT_GRAPH -> Grouping.DEFAULT_GRAPH_KEY;
      case TRIPLE_TERM -> text(term.toNode());
    };
  }

  /**
   * Milliseconds since 1970 of an {@code xsd:dateTime} or {@code xsd:date}, which is in UTC unless
   * it has a time zone.
   *
   * @throws IllegalArgumentException for any other text
   */
  public static long epochMillis(String lexicalForm) {
    XMLGregorianCalendar time = CALENDARS.newXMLGregorianCalendar(lexicalForm.strip());
    if (time.getYear() == DatatypeConstants.FIELD_UNDEFINED
        || time.getDay() == DatatypeConstants.FIELD_UNDEFINED
        || time.getEon() != null
        || Math.abs(time.getYear()) > MAX_YEAR) {
      throw new IllegalArgumentException("It names no day");
    }
    if (time.getTimezone() == DatatypeConstants.FIELD_UNDEFINED) {
      time.setTimezone(0);
    }
    return time.toGregorianCalendar().getTimeInMillis();
  }
}
