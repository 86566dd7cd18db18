package io.github.jellykafka.rdf;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.terms.FrequentIris;
import io.github.jellykafka.codec.internal.terms.LanguageTags;
import io.github.jellykafka.codec.internal.terms.PackedStatements;
import io.github.jellykafka.codec.internal.terms.Position;
import io.github.jellykafka.codec.internal.terms.StatementsBuilder;
import io.github.jellykafka.codec.internal.terms.TermKind;
import io.github.jellykafka.codec.internal.terms.TermTable;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a stream of statements into batches whose serialized record never exceeds a size, whatever
 * the serializer's layout and tables. It encodes nothing: it counts every term as if it were new.
 * Each prefix travels once, in the next batch that has room for it. Not thread-safe.
 *
 * <p>A batch that it makes takes no more heap than it is counted as, so it never keeps a much
 * larger one alive.
 */
public final class BatchCutter implements Consumer<RdfBatch> {
  /** Options, metadata and a reference to shared tables. */
  private static final int RECORD_BYTES = 256;

  /** The tags, lengths and ids of a term and of the two table entries that it may need. */
  private static final int TERM_BYTES = 40;

  private static final int DEFAULT_GRAPH_BYTES = 8;

  // The IRIs of the datatypes that literals have without naming them.
  private static final int STRING_BYTES = "http://www.w3.org/2001/XMLSchema#string".length();
  private static final int LANG_STRING_BYTES =
      "http://www.w3.org/1999/02/22-rdf-syntax-ns#langString".length();
  private static final int DIR_LANG_STRING_BYTES = LANG_STRING_BYTES + "dir".length();

  private final int maxStatements;
  private final long maxBytes;
  private final Consumer<RdfBatch> batches;
  private final StatementsBuilder copied = new StatementsBuilder();
  private final FrequentIris vocabulary = new FrequentIris();
  private final Map<String, String> prefixes = new LinkedHashMap<>();

  /** An input that is all of the open batch so far. It is copied only if more follows. */
  private @Nullable PackedStatements whole;

  private long reserved = RECORD_BYTES;
  private long bytes;
  private int statements;

  public BatchCutter(int maxStatements, long maxBytes, Consumer<RdfBatch> batches) {
    this.maxStatements = maxStatements;
    this.maxBytes = maxBytes;
    this.batches = batches;
  }

  /** Hands over the open batch, and leaves this much room in later ones for a key and headers. */
  public void reserve(int extraBytes) {
    flush();
    reserved = (long) RECORD_BYTES + extraBytes;
  }

  /** Adds the prefixes, and then all the statements. */
  @Override
  public void accept(RdfBatch batch) {
    addPrefixes(batch.prefixes());
    add(batch.packed(), 0, batch.size());
  }

  public void addPrefixes(Map<String, String> declared) {
    prefixes.putAll(declared);
  }

  /**
   * Adds a range of rows. A full batch stays open until the next statement comes, so that the last
   * one of a document is always left for {@link #flush}.
   *
   * @throws StatementTooLargeException if one does not fit even alone. All before it have been
   *     handed over then.
   */
  public void add(PackedStatements batch, int from, int to) {
    PackedStatements source = vocabulary.share(batch);
    for (int row = from; row < to; ) {
      long before = bytes;
      int end = countRowsThatFit(source, row, to);
      if (end > row) {
        keep(source, row, end, bytes - before);
        row = end;
      } else if (statements > 0) {
        flush();
      } else {
        throw new StatementTooLargeException(source, row, reserved + size(source, row), maxBytes);
      }
    }
  }

  /** Hands over the open batch, if it has any statement. Call it at the end. */
  public void flush() {
    if (statements == 0) {
      return;
    }
    RdfBatch batch =
        RdfBatch.of(
            whole != null ? whole : copied.build(),
            prefixes.isEmpty() ? Map.of() : prefixesThatFit());
    whole = null;
    bytes = 0;
    statements = 0;
    batches.accept(batch);
  }

  /** Counts rows into the open batch, and returns the first that it has no room for. */
  private int countRowsThatFit(PackedStatements source, int from, int to) {
    int end = from + Math.min(to - from, maxStatements - statements);
    long room = maxBytes - reserved - bytes;
    int row = from;
    for (; row < end; row++) {
      long size = size(source, row);
      if (size > room) {
        break;
      }
      room -= size;
    }
    bytes = maxBytes - reserved - room;
    statements += row - from;
    return row;
  }

  /** Puts the rows that were last counted, as so many bytes, into the open batch. */
  private void keep(PackedStatements source, int from, int to, long counted) {
    if (whole != null) {
      copied.add(whole, 0, whole.size());
      whole = null;
    }
    if (source.byteSize() > (copied.size() == 0 ? reserved : 0) + counted) {
      // An input may hold far more than its statements use, as a selection or a padded frame does.
      copied.addTermByTerm(source, from, to);
    } else if (copied.size() == 0 && to - from == source.size()) {
      whole = source;
    } else {
      copied.add(source, from, to);
    }
  }

  private Map<String, String> prefixesThatFit() {
    Map<String, String> taken = new LinkedHashMap<>();
    for (Iterator<Map.Entry<String, String>> all = prefixes.entrySet().iterator();
        all.hasNext(); ) {
      Map.Entry<String, String> prefix = all.next();
      bytes += 2L * TERM_BYTES + (prefix.getKey() + prefix.getValue()).getBytes(UTF_8).length;
      if (reserved + bytes > maxBytes) {
        break;
      }
      taken.put(prefix.getKey(), prefix.getValue());
      all.remove();
    }
    return taken;
  }

  private static long size(PackedStatements source, int row) {
    TermTable terms = source.terms();
    int graph = source.graph(row);
    return (graph == TermTable.NONE ? DEFAULT_GRAPH_BYTES : size(terms, graph))
        + size(terms, source.subject(row))
        + size(terms, source.predicate(row))
        + size(terms, source.object(row));
  }

  private static long size(TermTable terms, int id) {
    return switch (terms.kind(id)) {
      case TermKind.LITERAL ->
          TERM_BYTES + qualifierSize(terms, terms.qualifier(id)) + terms.length(id);
      case TermKind.TRIPLE -> tripleSize(terms, id);
      default -> (long) TERM_BYTES + terms.length(terms.head(id)) + terms.length(id);
    };
  }

  private static long tripleSize(TermTable terms, int triple) {
    long size = TERM_BYTES;
    for (Position position : Position.OF_TRIPLE) {
      size += size(terms, terms.part(triple, position));
    }
    return size;
  }

  private static long qualifierSize(TermTable terms, int qualifier) {
    if (qualifier == TermTable.NONE) {
      return STRING_BYTES;
    }
    if (terms.kind(qualifier) != TermKind.LANGUAGE) {
      return terms.textLength(qualifier);
    }
    boolean plain = terms.direction(qualifier) == LanguageTags.NO_DIRECTION;
    return (long) terms.length(qualifier) + (plain ? LANG_STRING_BYTES : DIR_LANG_STRING_BYTES);
  }
}
