package io.github.jellykafka.rdf;

import io.github.jellykafka.codec.internal.terms.BlankNodes;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.UnaryOperator;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.Triple;
import org.apache.jena.riot.protobuf.ProtobufRDF;
import org.apache.jena.riot.system.PrefixMapFactory;
import org.apache.jena.riot.system.StreamRDF;
import org.apache.jena.riot.system.StreamRDFWrapper;
import org.apache.jena.riot.thrift.TRDF;
import org.apache.jena.riot.thrift.Thrift2StreamRDF;
import org.apache.jena.riot.thrift.wire.RDF_StreamRow;
import org.apache.jena.sparql.core.Quad;

/** Parses Jena's two binary syntaxes, whose readers take labels as they are. */
final class BinaryParser {
  private final StreamRDF scoped;

  BinaryParser(String labelPrefix, StreamRDF sink) {
    UnaryOperator<Node> scope =
        node ->
            node.isBlank()
                ? NodeFactory.createBlankNode(labelPrefix + node.getBlankNodeLabel())
                : node;
    scoped =
        new StreamRDFWrapper(sink) {
          @Override
          public void triple(Triple triple) {
            quad(Quad.create(Quad.defaultGraphIRI, triple));
          }

          @Override
          public void quad(Quad quad) {
            String problem =
                TermRules.problem(quad.getSubject(), quad.getPredicate(), quad.getObject());
            if (problem != null) {
              throw new RdfException(problem);
            }
            if (quad.getGraph() == null) {
              triple(quad.asTriple());
            } else {
              super.quad(BlankNodes.mapTerms(quad, scope));
            }
          }
        };
  }

  void protobuf(InputStream in) {
    ProtobufRDF.inputStreamToStreamRDF(in, scoped);
  }

  void thrift(InputStream document) throws IOException {
    ThriftRows rows = new ThriftRows(document);
    Thrift2StreamRDF visitor = new Thrift2StreamRDF(PrefixMapFactory.create(), scoped);
    for (RDF_StreamRow row = new RDF_StreamRow(); rows.read(row); row = new RDF_StreamRow()) {
      TRDF.visit(row, visitor);
    }
  }
}
