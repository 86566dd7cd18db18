package io.github.jellykafka.benchmarks.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.codec.RdfBatch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.jena.atlas.io.IO;
import org.apache.jena.graph.Triple;
import org.apache.jena.irix.IRIxResolver;
import org.apache.jena.riot.RIOT;
import org.apache.jena.riot.lang.LabelToNode;
import org.apache.jena.riot.lang.LangNQuads;
import org.apache.jena.riot.protobuf.Protobuf2StreamRDF;
import org.apache.jena.riot.protobuf.StreamRDF2Protobuf;
import org.apache.jena.riot.protobuf.wire.PB_RDF.RDF_Stream;
import org.apache.jena.riot.system.ErrorHandlerFactory;
import org.apache.jena.riot.system.ParserProfile;
import org.apache.jena.riot.system.ParserProfileStd;
import org.apache.jena.riot.system.PrefixMapFactory;
import org.apache.jena.riot.system.RiotLib;
import org.apache.jena.riot.system.StreamRDF;
import org.apache.jena.riot.system.StreamRDFBase;
import org.apache.jena.riot.thrift.TRDF;
import org.apache.jena.riot.thrift.Thrift2StreamRDF;
import org.apache.jena.riot.thrift.ThriftRDF;
import org.apache.jena.riot.thrift.wire.RDF_StreamRow;
import org.apache.jena.riot.tokens.TokenizerText;
import org.apache.jena.riot.writer.WriterStreamRDFPlain;
import org.apache.jena.sparql.core.Quad;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TCompactProtocol;
import org.apache.thrift.transport.TMemoryInputTransport;

/**
 * Jena's formats at their best. Writers, buffers and node caches serve all records, and the text
 * parser neither resolves nor checks IRIs.
 */
final class JenaFormats {
  static final Format NQUADS =
      new Format(
          () -> writer(out -> new WriterStreamRDFPlain(IO.wrapUTF8(out))), JenaFormats::textReader);
  static final Format THRIFT =
      new Format(() -> writer(ThriftRDF::streamToOutputStream), JenaFormats::thriftReader);
  static final Format PROTOBUF =
      new Format(() -> JenaFormats::writeProtobuf, JenaFormats::protobufReader);

  private JenaFormats() {}

  private static Format.Writer writer(Function<OutputStream, StreamRDF> writers) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    StreamRDF stream = writers.apply(bytes);
    return batch -> {
      bytes.reset();
      send(batch, stream);
      stream.finish();
      return bytes.toByteArray();
    };
  }

  /** The block form, one message for a record. Jena reads the delimited form more slowly. */
  private static byte[] writeProtobuf(RdfBatch batch) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    StreamRDF2Protobuf.writeBlk(bytes, stream -> send(batch, stream), false);
    return bytes.toByteArray();
  }

  private static void send(RdfBatch batch, StreamRDF stream) {
    for (Quad quad : batch.quads()) {
      if (batch.hasNamedGraphs()) {
        stream.quad(quad);
      } else {
        stream.triple(quad.asTriple());
      }
    }
  }

  private static Format.Reader textReader() {
    Collector collector = new Collector();
    ParserProfile profile =
        new ParserProfileStd(
            RiotLib.factoryRDF(LabelToNode.createUseLabelEncoded()),
            ErrorHandlerFactory.errorHandlerNoLogging,
            IRIxResolver.create().noBase().build(),
            PrefixMapFactory.create(),
            RIOT.getContext(),
            false,
            false) {
          @Override
          public String resolveIRI(String iri, long line, long column) {
            return iri;
          }
        };
    return record -> {
      String text = new String(record, UTF_8);
      new LangNQuads(
              TokenizerText.create()
                  .fromString(text)
                  .errorHandler(profile.getErrorHandler())
                  .build(),
              profile,
              collector)
          .parse();
      return collector.take();
    };
  }

  private static Format.Reader thriftReader() {
    Collector collector = new Collector();
    Thrift2StreamRDF visitor = new Thrift2StreamRDF(PrefixMapFactory.create(), collector);
    RDF_StreamRow row = new RDF_StreamRow();
    return record -> {
      try {
        TMemoryInputTransport in = new TMemoryInputTransport(record);
        TCompactProtocol protocol = new TCompactProtocol(in);
        while (in.getBytesRemainingInBuffer() > 0) {
          row.read(protocol);
          TRDF.visit(row, visitor);
        }
      } catch (TException e) {
        throw new IllegalStateException(e);
      }
      return collector.take();
    };
  }

  private static Format.Reader protobufReader() {
    Collector collector = new Collector();
    Protobuf2StreamRDF visitor = new Protobuf2StreamRDF(PrefixMapFactory.create(), collector);
    return record -> {
      try {
        for (var row : RDF_Stream.parseFrom(record).getRowList()) {
          if (row.hasQuad()) {
            visitor.visit(row.getQuad());
          } else {
            visitor.visit(row.getTriple());
          }
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return collector.take();
    };
  }

  private static final class Collector extends StreamRDFBase {
    private List<Quad> quads = new ArrayList<>();

    @Override
    public void triple(Triple triple) {
      quads.add(Quad.create(Quad.defaultGraphIRI, triple));
    }

    @Override
    public void quad(Quad quad) {
      quads.add(quad);
    }

    List<Quad> take() {
      List<Quad> taken = quads;
      quads = new ArrayList<>(taken.size());
      return taken;
    }
  }
}
