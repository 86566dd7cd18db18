package io.github.jellykafka.rdf;

import io.github.jellykafka.codec.BlankNodes;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.UnaryOperator;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.riot.protobuf.ProtobufRDF;
import org.apache.jena.riot.system.PrefixMapFactory;
import org.apache.jena.riot.system.StreamRDF;
import org.apache.jena.riot.thrift.TRDF;
import org.apache.jena.riot.thrift.Thrift2StreamRDF;
import org.apache.jena.riot.thrift.wire.RDF_StreamRow;
import org.apache.jena.sparql.core.Quad;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TCompactProtocol;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.transport.TIOStreamTransport;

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
        new SinkAdapter(
            new StatementSink() {
              @Override
              public void statement(Quad quad) {
                String problem =
                    TermRules.problem(quad.getSubject(), quad.getPredicate(), quad.getObject());
                if (problem != null) {
                  throw new RdfException(problem);
                }
                sink.quad(BlankNodes.mapTerms(quad, scope));
              }

              @Override
              public void prefix(String name, String iri) {
                sink.prefix(name, iri);
              }
            });
  }

  void protobuf(InputStream in) {
    ProtobufRDF.inputStreamToStreamRDF(in, scoped);
  }

  /** Jena's own loop takes the end of the input in the middle of a row for a clean end. */
  void thrift(InputStream document) throws IOException {
    InputStream in = new BufferedInputStream(document);
    Thrift2StreamRDF rows = new Thrift2StreamRDF(PrefixMapFactory.create(), scoped);
    long number = 1;
    try {
      TProtocol protocol =
          new TCompactProtocol(new TIOStreamTransport(in), Limits.TERM_LENGTH, Limits.TERM_LENGTH);
      for (in.mark(1); in.read() >= 0; in.mark(1), number++) {
        in.reset();
        RDF_StreamRow row = new RDF_StreamRow();
        row.read(protocol);
        TRDF.visit(row, rows);
      }
    } catch (TException e) {
      throw new RdfException("Row " + number + " is damaged or cut short: " + e.getMessage(), e);
    }
  }
}
