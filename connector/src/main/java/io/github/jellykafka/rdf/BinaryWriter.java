package io.github.jellykafka.rdf;

import io.github.jellykafka.codec.RdfBatch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.jena.riot.RDFFormat;
import org.apache.jena.riot.system.StreamRDF;
import org.apache.jena.riot.system.StreamRDFWriter;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sys.JenaSystem;

/** Writes Jena's two binary syntaxes, in which rows stand alone. */
final class BinaryWriter implements BatchWriter {
  static {
    JenaSystem.init();
  }

  private final RDFFormat format;
  private final OutputStream out;
  private final LineWriter dryRun = new LineWriter(OutputStream.nullOutputStream());

  BinaryWriter(RdfSyntax syntax, OutputStream out) {
    this.format = syntax == RdfSyntax.THRIFT ? RDFFormat.RDF_THRIFT : RDFFormat.RDF_PROTO;
    this.out = out;
  }

  @Override
  public void write(RdfBatch batch) throws IOException {
    // Jena's writers alter what they cannot hold, so it is refused beforehand.
    dryRun.write(batch);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    StreamRDF rows = StreamRDFWriter.getWriterStream(bytes, format);
    rows.start();
    for (Quad quad : batch.quads()) {
      if (quad.isDefaultGraph()) {
        rows.triple(quad.asTriple());
      } else {
        rows.quad(quad);
      }
    }
    rows.finish();
    bytes.writeTo(out);
  }
}
