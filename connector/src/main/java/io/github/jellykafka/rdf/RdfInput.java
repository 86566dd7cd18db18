package io.github.jellykafka.rdf;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.terms.BlankNodes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How to read a document. Immutable and thread-safe.
 *
 * <p>A document never makes it open a file or a connection. Bad input raises an {@link
 * RdfException} with the line and column where the syntax has them; the sound statements before the
 * error are handed over first. Streams are read only on the calling thread, and are left open. For
 * a large document, other threads decompress and parse; they end before the call does.
 */
public final class RdfInput {
  private final RdfSyntax syntax;
  private final @Nullable String base;
  private final Supplier<Labels> labels;
  private final Map<String, Path> contexts;
  private final boolean strict;

  private RdfInput(
      RdfSyntax syntax,
      @Nullable String base,
      Supplier<Labels> labels,
      Map<String, Path> contexts,
      boolean strict) {
    this.syntax = syntax;
    this.base = base;
    this.labels = labels;
    this.contexts = contexts;
    this.strict = strict;
  }

  /** Reads with no base IRI, and gives each document blank nodes that no other has. */
  public static RdfInput of(RdfSyntax syntax) {
    return new RdfInput(syntax, null, () -> new Labels(null, false), Map.of(), false);
  }

  /**
   * Resolves relative IRIs against this one. Without a base, here or in the document, they are
   * errors.
   *
   * @throws RdfException if it is not an absolute IRI
   */
  public RdfInput withBase(@Nullable String iri) {
    if (iri != null) {
      new BaseIri(iri).check();
    }
    return new RdfInput(syntax, iri, labels, contexts, strict);
  }

  /** Starts every label with this {@linkplain BlankNodes#scopeOf scope}: the same on each read. */
  public RdfInput withScope(String labelScope) {
    return new RdfInput(syntax, base, () -> new Labels(labelScope, false), contexts, strict);
  }

  /**
   * Keeps labels as they are, which reads back those that {@link RdfOutput} streamed. Nodes without
   * a label get a fresh one. JSON-LD processing renames all nodes, so there all are fresh.
   */
  public RdfInput keepingLabels() {
    boolean kept = syntax != RdfSyntax.JSONLD;
    return new RdfInput(syntax, base, () -> new Labels(null, kept), contexts, strict);
  }

  /** The JSON-LD contexts that documents may name: each URL with the file that holds its copy. */
  public RdfInput withContexts(Map<String, Path> localCopies) {
    return new RdfInput(syntax, base, labels, Map.copyOf(localCopies), strict);
  }

  /**
   * Refuses three things that N-Triples, N-Quads, Turtle and TriG forbid, but that real files have
   * and whose meaning is clear: a character that no IRI may hold, a surrogate pair written as two
   * escapes, and a part of a language tag with over eight characters.
   */
  public RdfInput strict() {
    return new RdfInput(syntax, base, labels, contexts, true);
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
    Compression compression = Compression.byFileName(fileName);
    InputStream kept = new WatchedStream(raw, null);
    boolean large = Streams.isWorthAThread(kept);
    try (InputStream in =
        large && compression != Compression.NONE
            ? Streams.decompressAside(compression, kept)
            : compression.decompress(kept)) {
      parse(in, large, receiver);
    } catch (RdfException e) {
      receiver.rethrowFailure();
      throw new RdfException(fileName + ": " + e.getMessage(), e);
    } catch (InterruptedIOException e) {
      throw e;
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
    parse(new WatchedStream(in, null), Streams.isWorthAThread(in), new Receiver(consumer));
  }

  private void parse(InputStream in, boolean large, Receiver receiver) throws IOException {
    try {
      DocumentParser.parse(in, reading(), large, receiver);
    } catch (IOException | RuntimeException e) {
      receiver.rethrowFailure();
      throw e;
    }
    receiver.rethrowFailure();
  }

  private Reading reading() {
    return new Reading(syntax, base, labels.get(), contexts, strict);
  }

  /** A whole document as one batch. */
  public RdfBatch read(InputStream in) throws IOException {
    List<RdfBatch> batches = new ArrayList<>();
    parse(in, batches::add);
    return RdfBatch.concat(batches);
  }

  public RdfBatch read(byte[] document) {
    Reading reading = reading();
    try {
      return DocumentParser.isSmallAndPlain(document, reading)
          ? DocumentParser.readSmall(document, reading)
          : read(new ByteArrayInputStream(document));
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
}
