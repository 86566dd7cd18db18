package io.github.jellykafka.connect.sparql.source;

import io.github.jellykafka.connect.sparql.protocol.Refusals;
import io.github.jellykafka.connect.sparql.protocol.TermText;
import io.github.jellykafka.rdf.RdfException;
import io.github.jellykafka.rdf.RdfInput;
import io.github.jellykafka.rdf.RdfSyntax;
import java.util.List;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sparql.expr.ExprEvalException;
import org.apache.jena.sparql.expr.NodeValue;
import org.apache.jena.vocabulary.XSD;
import org.apache.kafka.connect.errors.DataException;
import org.jspecify.annotations.Nullable;

/**
 * How far an incremental source has got.
 *
 * @param ties the sum of the fingerprints of the solutions that have exactly this value. They are
 *     fetched again each time, and sent again if the sum shows that one has joined them.
 */
record Watermark(NodeValue value, long ties) {
  /** A watermark written as a Turtle literal, with no solution seen at it. */
  static Watermark parse(String text) {
    String document = "PREFIX xsd: <" + XSD.NS + "> <urn:s> <urn:p> " + text + " .";
    List<Quad> quads;
    try {
      quads = RdfInput.of(RdfSyntax.TURTLE).read(document).quads();
    } catch (RdfException e) {
      quads = List.of();
    }
    if (quads.size() != 1) {
      throw new DataException(
          "expected one literal, like 42 or \"2024-01-01T00:00:00Z\"^^xsd:dateTime");
    }
    return new Watermark(valueOf(quads.get(0).getObject()), 0);
  }

  /**
   * @throws DataException unless SPARQL's {@code >=} orders such terms
   */
  static NodeValue valueOf(@Nullable Node term) {
    NodeValue value = term == null ? null : NodeValue.makeNode(term);
    if (value == null
        || !(value.isDateTime() || value.isDate() || value.isString() || value.isNumber())
        || (value.isNumber() && !Double.isFinite(value.getDouble()))) {
      throw Refusals.of(
          "A watermark must be a number, a date, a dateTime or a plain string",
          term == null ? "a solution has none" : term.toString());
    }
    return value;
  }

  /** Negative, zero or positive as the other value is before, at or after this one. */
  int place(NodeValue other) {
    try {
      int order = NodeValue.compare(other, value);
      if (Math.abs(order) <= 1) {
        return order;
      }
    } catch (ExprEvalException e) {
      throw incomparable(other);
    }
    throw incomparable(other);
  }

  /** The value as a term for a query or an offset. */
  String text() {
    return TermText.of(value.asNode());
  }

  private DataException incomparable(NodeValue other) {
    return Refusals.of("Two watermarks have no order", value + " and " + other);
  }
}
