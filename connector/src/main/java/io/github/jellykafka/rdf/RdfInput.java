package io.github.jellykafka.rdf;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.terms.BlankNodes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.jena.irix.IRIException;
import org.apache.jena.irix.IRIx;
import org.apache.jena.riot.RiotParseException;
import org.apache.jena.sparql.core.Quad;
import org.apache.jena.sys.JenaSystem;
import org.jspecify.annotations.Nullable;

/**
 * How to read a document. Immutable and thread-safe.
 *
 * <p>A document never makes it open a file or a connection. Bad input raises an {@link
 * RdfException} with the line and column where the syntax has them; statements before the error may
 * already have reached the sink. Streams are left open.
 */
public final class RdfInput {
  static {
    JenaSystem.init();
  }

  private final RdfSyntax syntax;
  private final @Nullable String base;
  private final Supplier<@Nullable String> scope;
  private final Map<String, Path> contexts;

  private RdfInput(
      RdfSyntax syntax,
      @Nullable String base,
      Supplier<@Nullable String> scope,
      Map<String, Path> contexts) {
    this.syntax = syntax;
    this.base = base;
    this.scope = scope;
    this.contexts = contexts;
  }

  /** Reads with no base IRI, and gives each document blank nodes that no other has. */
  public static RdfInput of(RdfSyntax syntax) {
    return new RdfInput(syntax, null, BlankNodes::freshScope, Map.of());
  }

  /**
   * Resolves relative IRIs against this one. Without a base, here or in the document, they are
   * errors.
   *
   * @throws RdfException if it is not an absolute IRI
   */
  public RdfInput withBase(@Nullable String iri) {
    if (iri != null) {
      try {
        if (IRIx.create(iri).isRelative()) {
          throw new RdfException("A base IRI needs a scheme, such as https:");
        }
      } catch (IRIException e) {
        throw new RdfException("Not a valid base IRI: " + RdfException.quote(e.getMessage()), e);
      }
    }
    return new RdfInput(syntax, iri, scope, contexts);
  }

  /** Starts every label with this {@linkplain BlankNodes#scopeOf scope}: the same on each read. */
  public RdfInput withScope(String labelScope) {
    return new RdfInput(syntax, base, () -> labelScope, contexts);
  }

  /**
   * Keeps labels as they are, which reads back those that {@link RdfOutput} streamed. Nodes without
   * a label get a fresh one. JSON-LD processing renames all nodes, so there all are fresh.
   */
  public RdfInput keepingLabels() {
    return syntax == RdfSyntax.JSONLD
        ? new RdfInput(syntax, base, BlankNodes::freshScope, contexts)
        : new RdfInput(syntax, base, () -> null, contexts);
  }

  /** The JSON-LD contexts that documents may name: each URL with the file that holds its copy. */
  public RdfInput withContexts(Map<String, Path> localCopies) {
    return new RdfInput(syntax, base, scope, Map.copyOf(localCopies));
  }

  /** Streams a file, decompressed as its name says. Errors name the file. */
  public void parse(Path file, StatementSink sink) throws IOException {
    try (InputStream raw = Files.newInputStream(file)) {
      parse(file.toString(), raw, sink);
    }
  }

  /** Streams the bytes of a file of this name, as {@link #parse(Path, StatementSink)} does. */
  public void parse(String fileName, InputStream raw, StatementSink sink) throws IOException {
    SinkAdapter adapter = new SinkAdapter(sink);
    try (InputStream in = Compression.byFileName(fileName).decompress(new Guard(raw))) {
      parse(in, adapter);
    } catch (RdfException e) {
      adapter.rethrowFailure();
      throw new RdfException(fileName + ": " + e.getMessage(), e);
    } catch (IOException e) {
      throw new IOException(fileName + ": " + e.getMessage(), e);
    }
  }

  /**
   * Streams an uncompressed document. Only JSON-LD is held in memory.
   *
   * @throws IOException if the stream does
   */
  public void parse(InputStream in, StatementSink sink) throws IOException {
    parse(in, new SinkAdapter(sink));
  }

  private void parse(InputStream in, SinkAdapter sink) throws IOException {
    Guard guard = new Guard(in);
    RdfException error = null;
    try {
      new DocumentParser(syntax, base, scope.get(), contexts, sink).parse(guard);
    } catch (RdfException e) {
      error = e;
    } catch (RiotParseException e) {
      error = RdfException.at(e.getLine(), e.getCol(), e.getOriginalMessage());
    } catch (RuntimeException | IOException e) {
      error = new RdfException(RdfException.quote(e.getMessage() == null ? e : e.getMessage()), e);
    } catch (StackOverflowError e) {
      // Thrift rows and chains of JSON-LD terms recurse where no counter of ours can see it.
      error = new RdfException("The document is nested too deeply");
    }
    sink.rethrowFailure();
    if (guard.failure != null) {
      throw guard.failure;
    }
    if (error != null) {
      throw error;
    }
  }

  /** A whole document as one batch. */
  public RdfBatch read(InputStream in) throws IOException {
    List<Quad> quads = new ArrayList<>();
    Map<String, String> prefixes = new LinkedHashMap<>();
    parse(
        in,
        new StatementSink() {
          @Override
          public void statement(Quad quad) {
            quads.add(quad);
          }

          @Override
          public void prefix(String name, String iri) {
            prefixes.put(name, iri);
          }
        });
    return RdfBatch.of(quads, prefixes);
  }

  public RdfBatch read(byte[] document) {
    try {
      return read(new ByteArrayInputStream(document));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public RdfBatch read(String document) {
    if (TermRules.hasLoneSurrogate(document)) {
      throw new RdfException("The text holds half of a surrogate pair");
    }
    boolean xml = syntax == RdfSyntax.RDFXML || syntax == RdfSyntax.TRIX;
    // The text is decoded already, so the encoding that it declares no longer applies.
    String text =
        xml
            ? document.replaceFirst("\\A(\uFEFF?<\\?xml[^>]*?)\\sencoding\\s*=\\s*.[\\w.-]+.", "$1")
            : document;
    return read(text.getBytes(UTF_8));
  }

  /** Keeps the stream open, and remembers its failure, which parsers disguise or swallow. */
  private static final class Guard extends ProxyInputStream {
    @Nullable IOException failure;

    Guard(InputStream in) {
      super(in);
    }

    @Override
    protected void handleIOException(IOException e) throws IOException {
      failure = e;
      throw e;
    }

    @Override
    public void close() {}
  }
}
