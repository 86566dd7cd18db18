package io.github.jellykafka.rdf;

import io.github.jellykafka.codec.RdfBatch;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Node_Literal;
import org.apache.jena.graph.Node_URI;
import org.apache.jena.graph.Triple;
import org.apache.jena.sparql.core.Quad;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a stream of statements into batches whose serialized record never exceeds a size, whatever
 * the serializer's layout and tables. It encodes nothing: it counts every term as if it were new.
 * Each prefix travels once, in the next batch that has room for it. Not thread-safe.
 */
public final class BatchCutter implements StatementSink {
  /** Options, metadata and a reference to shared tables. */
  private static final int RECORD_BYTES = 256;

  /** The tags, lengths and ids of a term and of the two table entries that it may need. */
  private static final int TERM_BYTES = 40;

  private static final long IN_MEMORY_BYTES = 16 << 20;

  private final int maxStatements;
  private final long maxBytes;
  private final long enoughBytes;
  private final Consumer<RdfBatch> batches;
  private final List<Quad> quads = new ArrayList<>();
  private final Map<String, String> prefixes = new LinkedHashMap<>();
  private long reserved = RECORD_BYTES;
  private long bytes;
  private long lastBytes;

  /** Until a batch nears the limit, a character counts as three bytes and is not looked at. */
  private boolean exact;

  private @Nullable Node lastSubject;
  private long lastSubjectSize;

  public BatchCutter(int maxStatements, long maxBytes, Consumer<RdfBatch> batches) {
    this(maxStatements, maxBytes, Long.MAX_VALUE, batches);
  }

  private BatchCutter(
      int maxStatements, long maxBytes, long enoughBytes, Consumer<RdfBatch> batches) {
    this.maxStatements = maxStatements;
    this.enoughBytes = enoughBytes;
    this.maxBytes = maxBytes;
    this.batches = batches;
  }

  /** For batches that are no records. It refuses nothing, and ends those of long terms early. */
  public static BatchCutter inMemory(int maxStatements, Consumer<RdfBatch> batches) {
    return new BatchCutter(maxStatements, Long.MAX_VALUE, IN_MEMORY_BYTES, batches);
  }

  /** Hands over the open batch, and leaves this much room in later ones for a key and headers. */
  public void reserve(int extraBytes) {
    flush();
    reserved = (long) RECORD_BYTES + extraBytes;
  }

  /**
   * @throws StatementTooLargeException if it does not fit even alone. All before it have been
   *     handed over then.
   */
  @Override
  public void statement(Quad quad) {
    // A full batch waits for the next statement: a parser may misread the last term of a document
    // that was cut short, and only then fail.
    if (quads.size() >= maxStatements || bytes >= enoughBytes) {
      flush();
    }
    long size = size(quad);
    if (reserved + bytes + size > maxBytes) {
      countExactly();
      size = size(quad);
      if (reserved + bytes + size > maxBytes) {
        flush();
      }
      if (reserved + size > maxBytes) {
        throw new StatementTooLargeException(quad, reserved + size, maxBytes);
      }
    }
    quads.add(quad);
    bytes += size;
  }

  @Override
  public void prefix(String name, String iri) {
    prefixes.put(name, iri);
  }

  /** Hands over the open batch, if it has any statement. Call it at the end. */
  public void flush() {
    if (quads.isEmpty()) {
      return;
    }
    RdfBatch batch = RdfBatch.of(quads, prefixes.isEmpty() ? Map.of() : prefixesThatFit());
    quads.clear();
    lastBytes = reserved + bytes;
    bytes = 0;
    exact = false;
    batches.accept(batch);
  }

  /** A bound on the size of the batch last handed over: a measure of the memory that it holds. */
  public long lastBytes() {
    return lastBytes;
  }

  private Map<String, String> prefixesThatFit() {
    countExactly();
    Map<String, String> taken = new LinkedHashMap<>();
    for (Iterator<Map.Entry<String, String>> all = prefixes.entrySet().iterator();
        all.hasNext(); ) {
      Map.Entry<String, String> prefix = all.next();
      bytes += 2 * TERM_BYTES + size(prefix.getKey()) + size(prefix.getValue());
      if (reserved + bytes > maxBytes) {
        break;
      }
      taken.put(prefix.getKey(), prefix.getValue());
      all.remove();
    }
    return taken;
  }

  private void countExactly() {
    if (!exact) {
      exact = true;
      bytes = 0;
      for (Quad quad : quads) {
        bytes += size(quad);
      }
    }
  }

  @SuppressWarnings("ReferenceEquality") // Another marker only counts for more than it needs.
  private long size(Quad quad) {
    Node graph = quad.getGraph();
    return (graph == null || graph == Quad.defaultGraphIRI ? 8 : size(graph))
        + subjectSize(quad.getSubject())
        + size(quad.getPredicate())
        + size(quad.getObject());
  }

  @SuppressWarnings("ReferenceEquality") // A subject that is only equal is measured again.
  private long subjectSize(Node subject) {
    if (exact) {
      return size(subject);
    }
    if (subject != lastSubject) {
      lastSubject = subject;
      lastSubjectSize = size(subject);
    }
    return lastSubjectSize;
  }

  private long size(Node node) {
    if (node instanceof Node_URI iri) {
      return TERM_BYTES + size(iri.getURI());
    }
    if (node instanceof Node_Literal literal) {
      return TERM_BYTES
          + size(literal.getLiteralLexicalForm())
          + size(literal.getLiteralDatatypeURI())
          + size(literal.getLiteralLanguage());
    }
    if (node.isTripleTerm()) {
      Triple triple = node.getTriple();
      return TERM_BYTES
          + size(triple.getSubject())
          + size(triple.getPredicate())
          + size(triple.getObject());
    }
    return TERM_BYTES + size(node.getBlankNodeLabel());
  }

  private long size(String text) {
    if (!exact) {
      return 3L * text.length();
    }
    long size = text.length();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c >= 0x80) {
        size += c < 0x800 || Character.isSurrogate(c) ? 1 : 2;
      }
    }
    return size;
  }
}
