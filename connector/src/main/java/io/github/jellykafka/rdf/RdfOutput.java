package io.github.jellykafka.rdf;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.JellyWriter;
import io.github.jellykafka.codec.RdfBatch;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.jena.sparql.core.Quad;

/**
 * Writes batches as one document. Not thread-safe.
 *
 * <p>Jelly, N-Quads, N-Triples, TriG, Turtle, Thrift and Protobuf stream, and a blank node has the
 * same label in every batch and document. The other syntaxes are held in memory until {@link
 * #close}, which raises an {@link RdfException} if they would not read back unchanged.
 */
public final class RdfOutput implements Closeable {
  private final RdfSyntax syntax;
  private final OutputStream out;
  private final BatchWriter writer;
  private boolean closed;

  private RdfOutput(RdfSyntax syntax, OutputStream out, JellyOptions options) {
    this.syntax = syntax;
    this.out = out;
    OutputStream open = CloseShieldOutputStream.wrap(out);
    this.writer =
        switch (syntax) {
          case JELLY -> jelly(new JellyWriter(open, options));
          case NQUADS, NTRIPLES -> new LineWriter(open);
          case TRIG, TURTLE, N3 -> new BlockWriter(open);
          case RDFXML, JSONLD, RDFJSON, TRIX -> new DocumentWriter(syntax, open);
          case THRIFT, PROTOBUF -> new BinaryWriter(syntax, open);
        };
  }

  /** A document in this syntax. Closing it closes the stream. */
  public static RdfOutput of(RdfSyntax syntax, OutputStream out) {
    return of(syntax, out, JellyOptions.columns());
  }

  /** The same, with the options to use if the syntax is Jelly. */
  public static RdfOutput of(RdfSyntax syntax, OutputStream out, JellyOptions options) {
    return new RdfOutput(syntax, out, options);
  }

  /** One batch as a whole document. */
  public static byte[] toBytes(RdfSyntax syntax, RdfBatch batch) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (RdfOutput output = of(syntax, bytes)) {
      output.write(batch);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /** One batch as a whole document in a text syntax. */
  public static String toText(RdfSyntax syntax, RdfBatch batch) {
    if (!syntax.isText()) {
      throw new IllegalArgumentException(syntax.id() + " is not text");
    }
    return new String(toBytes(syntax, batch), UTF_8);
  }

  /**
   * Adds a batch.
   *
   * @throws RdfException if the syntax cannot hold it. None of it is written then, and later
   *     batches still can be.
   */
  public void write(RdfBatch batch) throws IOException {
    if (batch.hasNamedGraphs() && !syntax.holdsNamedGraphs()) {
      Quad named =
          batch.quads().stream().filter(q -> !q.isDefaultGraph()).findFirst().orElseThrow();
      throw new RdfException(
          syntax.id()
              + " cannot hold the named graph "
              + RdfException.quote(named.getGraph())
              + "; write jelly, nquads or trig");
    }
    writer.write(batch);
  }

  @Override
  public void close() throws IOException {
    if (!closed) {
      closed = true;
      try (out) {
        writer.finish();
      }
    }
  }

  private static BatchWriter jelly(JellyWriter jelly) {
    return new BatchWriter() {
      @Override
      public void write(RdfBatch batch) throws IOException {
        try {
          jelly.write(batch);
        } catch (JellyException e) {
          throw new RdfException(RdfException.quote(e.getMessage()), e);
        }
      }

      @Override
      public void finish() throws IOException {
        jelly.close();
      }
    };
  }
}
