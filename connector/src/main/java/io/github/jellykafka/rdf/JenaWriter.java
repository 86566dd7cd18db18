package io.github.jellykafka.rdf;

import io.github.jellykafka.codec.RdfBatch;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Consumer;
import org.apache.jena.atlas.RuntimeIOException;
import org.apache.jena.graph.Node;
import org.apache.jena.riot.RDFDataMgr;
import org.apache.jena.riot.RDFFormat;
import org.apache.jena.riot.system.StreamRDF;
import org.apache.jena.riot.system.StreamRDFLib;
import org.apache.jena.riot.system.StreamRDFWriter;
import org.apache.jena.shared.JenaException;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.DatasetGraphFactory;
import org.apache.jena.sparql.core.Quad;

/** Writes the remaining syntaxes with Jena: the binary ones as a stream, the others at the end. */
final class JenaWriter implements BatchWriter {
  private final RdfSyntax syntax;
  private final StreamRDF target;
  private final Consumer<StreamRDF> ending;
  private final LineWriter dryRun = new LineWriter(OutputStream.nullOutputStream());

  JenaWriter(RdfSyntax syntax, RDFFormat format, OutputStream out) {
    this.syntax = syntax;
    if (syntax.isText()) {
      DatasetGraph dataset = DatasetGraphFactory.create();
      target = StreamRDFLib.dataset(dataset);
      ending =
          syntax.holdsNamedGraphs()
              ? unused -> RDFDataMgr.write(out, dataset, format)
              : unused -> RDFDataMgr.write(out, dataset.getDefaultGraph(), format);
    } else {
      target = StreamRDFWriter.getWriterStream(out, format);
      ending = StreamRDF::finish;
    }
    target.start();
  }

  @Override
  public void write(RdfBatch batch) throws IOException {
    // Jena's writers alter or drop what they cannot hold, so it is refused beforehand.
    dryRun.write(batch);
    if (syntax.isText()) {
      batch.quads().forEach(quad -> checkClassic(quad.getObject()));
    }
    translate(
        () -> {
          for (Quad quad : batch.quads()) {
            if (quad.isDefaultGraph()) {
              target.triple(quad.asTriple());
            } else {
              target.quad(quad);
            }
          }
        });
  }

  @Override
  public void finish() throws IOException {
    translate(() -> ending.accept(target));
  }

  private void checkClassic(Node object) {
    if (object.isTripleTerm() || (object.isLiteral() && object.getLiteralBaseDirection() != null)) {
      throw new RdfException(
          syntax.id()
              + " cannot hold triple terms or base directions: "
              + RdfException.quote(object));
    }
    boolean xml = syntax == RdfSyntax.RDFXML || syntax == RdfSyntax.TRIX;
    if (xml
        && object.isLiteral()
        && !object.getLiteralLexicalForm().chars().allMatch(JenaWriter::isXml)) {
      throw new RdfException("XML cannot hold a character of " + RdfException.quote(object));
    }
  }

  private static boolean isXml(int c) {
    return c == '\t' || c == '\n' || c == '\r' || (c >= ' ' && c < 0xFFFE);
  }

  private void translate(Runnable writing) throws IOException {
    try {
      writing.run();
    } catch (RuntimeIOException e) {
      throw new IOException(e.getMessage(), e);
    } catch (JenaException e) {
      throw new RdfException(syntax.id() + " cannot hold this RDF: " + RdfException.quote(e), e);
    }
  }
}
