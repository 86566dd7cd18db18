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
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.jena.irix.IRIException;
import org.apache.jena.irix.IRIx;
import org.apache.jena.riot.RiotParseException;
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
  public void parse(Path file, Consumer<RdfBatch> consumer) throws IOException {
    try (InputStream raw = Files.newInputStream(file)) {
      parse(file.toString(), raw, consumer);
    }
  }

  /** Streams the bytes of a file of this name, as {@link #parse(Path, Consumer)} does. */
  public void parse(String fileName, InputStream raw, Consumer<RdfBatch> consumer)
      throws IOException {
    Receiver receiver = new Receiver(consumer);
    try (InputStream in = Compression.byFileName(fileName).decompress(new Guard(raw, () -> {}))) {
      parse(in, receiver);
    } catch (RdfException e) {
      receiver.rethrowFailure();
      throw new RdfException(fileName + ": " + e.getMessage(), e);
    } catch (IOException e) {
      throw new IOException(fileName + ": " + e.getMessage(), e);
    }
  }

  /**
   * Streams an uncompressed document. Only JSON-LD is held in memory.
   *
   * <p>The consumer runs on the calling thread, and what it throws reaches the caller unchanged. It
   * gets packed batches in order, each of a few hundred kilobytes at most unless one statement or
   * Jelly frame is larger. A batch has the prefixes that were declared since the last one, before
   * its first statement, and may have nothing else. When the stream has no bytes available, what is
   * complete is handed over before more is waited for.
   *
   * @throws IOException if the stream does
   */
  public void parse(InputStream in, Consumer<RdfBatch> consumer) throws IOException {
    Receiver receiver = new Receiver(consumer);
    QuadPacker packer = new QuadPacker(receiver);
    Guard guard = new Guard(in, packer::flush);
    RdfException error = null;
    try {
      try {
        new DocumentParser(syntax, base, scope.get(), contexts, packer, receiver).parse(guard);
      } finally {
        packer.flush();
      }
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
    receiver.rethrowFailure();
    if (guard.failure != null) {
      throw guard.failure;
    }
    if (error != null) {
      throw error;
    }
  }

  /** A whole document as one batch. */
  public RdfBatch read(InputStream in) throws IOException {
    List<RdfBatch> batches = new ArrayList<>();
    Consumer<RdfBatch> gather = batches::add;
    parse(in, gather);
    return RdfBatch.concat(batches);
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

  /** Remembers the consumer's failure, which parsers disguise. */
  private static final class Receiver implements Consumer<RdfBatch> {
    private final Consumer<RdfBatch> consumer;
    private @Nullable RuntimeException failure;

    Receiver(Consumer<RdfBatch> consumer) {
      this.consumer = consumer;
    }

    @Override
    public void accept(RdfBatch batch) {
      rethrowFailure();
      try {
        consumer.accept(batch);
      } catch (RuntimeException e) {
        failure = e;
        throw e;
      }
    }

    void rethrowFailure() {
      if (failure != null) {
        throw failure;
      }
    }
  }

  /** Keeps the stream open, and remembers its failure, which parsers disguise or swallow. */
  private static final class Guard extends ProxyInputStream {
    @Nullable IOException failure;

    private final Runnable beforeWaiting;

    Guard(InputStream in, Runnable beforeWaiting) {
      super(in);
      this.beforeWaiting = beforeWaiting;
    }

    @Override
    protected void beforeRead(int length) {
      if (!hasBytes()) {
        beforeWaiting.run();
      }
    }

    private boolean hasBytes() {
      try {
        return in.available() > 0;
      } catch (IOException cannotTell) {
        return false;
      }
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
