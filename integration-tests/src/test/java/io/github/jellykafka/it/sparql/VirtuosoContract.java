package io.github.jellykafka.it.sparql;

import io.github.jellykafka.codec.BlankNodes;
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
