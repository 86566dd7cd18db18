package io.github.jellykafka.it.sparql;

import io.github.jellykafka.codec.internal.terms.BlankNodes;
import java.util.List;
import java.util.Locale;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;

/**
 * Allows for Virtuoso's geometries, which it gives back in capitals and with a datatype of its own.
 */
abstract class VirtuosoContract extends StoreContract {
  @Override
  boolean changesRealData() {
    return true;
  }

  @Override
  List<String> changedValues() {
    return List.of(
        "1234567890".repeat(5),
        "9223372036854775808",
        "'12abc'^^xsd:integer",
        "'x'^^xsd:integer",
        "'4294967295'^^xsd:unsignedInt",
        "0.1234567890123456",
        "'7.234656E-14'^^xsd:float",
        "'-0044-03-15'^^xsd:date",
        "'2024-01-02T03:04:05.123456789Z'^^xsd:dateTime",
        "'P1D'^^xsd:duration");
  }

  @Override
  List<Quad> normalised(List<Quad> quads) {
    return super.normalised(
        quads.stream().map(quad -> BlankNodes.mapTerms(quad, VirtuosoContract::geometry)).toList());
  }

  private static Node geometry(Node term) {
    return term.isLiteral() && term.getLiteralDatatypeURI().matches(".*#(wktLiteral|Geometry)")
        ? NodeFactory.createLiteralString(term.getLiteralLexicalForm().toUpperCase(Locale.ROOT))
        : term;
  }
}
