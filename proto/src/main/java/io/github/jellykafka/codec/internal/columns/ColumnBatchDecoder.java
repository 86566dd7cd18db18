package io.github.jellykafka.codec.internal.columns;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.PhysicalType;
import io.github.jellykafka.codec.internal.rows.TermDecoder;
import io.github.jellykafka.codec.internal.tables.LookupTable;
import io.github.jellykafka.codec.internal.tables.TermResolver;
import io.github.jellykafka.codec.internal.terms.Position;
import io.github.jellykafka.codec.internal.terms.StatementsBuilder;
import io.github.jellykafka.codec.internal.wire.IntList;
import io.github.jellykafka.codec.internal.wire.Numbers;
import io.github.jellykafka.codec.internal.wire.Tags;
import io.github.jellykafka.codec.internal.wire.WireInput;
import java.util.Map;

/** Reads a frame's {@code RdfColumnBatch}: entries, then namespaces, then statements. */
public final class ColumnBatchDecoder {
  private final WireInput in;
  private final TermResolver resolver;
  private final TermDecoder terms;
  private final StatementsBuilder statements;
  private final ColumnDecoder subjects;
  private final ColumnDecoder predicates;
  private final ColumnDecoder objects;
  private final ColumnDecoder graphs;

  private final IntList namespaces = new IntList();

  private final Numbers messageLengths;
  private final IntList entryValues = new IntList();
  private int rows;

  public ColumnBatchDecoder(
      WireInput in, TermResolver resolver, TermDecoder terms, StatementsBuilder statements) {
    this.statements = statements;
    this.in = in;
    this.messageLengths = new Numbers(in);
    this.resolver = resolver;
    this.terms = terms;

    this.subjects = new ColumnDecoder(Position.SUBJECT, in, resolver, terms, statements);
    this.predicates = new ColumnDecoder(Position.PREDICATE, in, resolver, terms, statements);
    this.objects = new ColumnDecoder(Position.OBJECT, in, resolver, terms, statements);
    this.graphs = new ColumnDecoder(Position.GRAPH, in, resolver, terms, statements);
  }

  /** The {@code message_lengths} of the last batch. */
  public Numbers messageLengths() {
    return messageLengths;
  }

  /**
   * Adds its statements to the builder, and its namespaces to the prefixes.
   *
   * @param spans the ranges of its occurrences, which protobuf merges
   */
  public void read(
      IntList spans, JellyOptions options, long mostStatements, Map<String, String> prefixes) {
    rows = 0;
    namespaces.clear();

    messageLengths.clear();
    subjects.clear();
    predicates.clear();
    objects.clear();
    graphs.clear();
    for (int i = 0; i < spans.size(); i += 2) {
      in.seek(spans.get(i), spans.get(i + 1));
      index();
    }

    if (rows < 0 || rows > mostStatements) {
      throw in.damaged(
          "The frame declares %s statements, but its size allows %d"
              .formatted(Integer.toUnsignedString(rows), mostStatements));
    }
    if (messageLengths.more() && !options.messages()) {
      throw in.damaged("A FLAT stream has message lengths");
    }
    resolver.entriesAreSet();
    if (namespaces.size() > 0) {
      readNamespaces(prefixes);
    }
    readStatements(options);
  }

  private void index() {
    while (in.more()) {
      int tag = in.tag();
      switch (tag) {
        case Tags.BATCH_ROW_COUNT -> rows = in.varint();
        case Tags.BATCH_NAMES -> readEntries(resolver.names);
        case Tags.BATCH_PREFIXES -> readEntries(resolver.prefixes);
        case Tags.BATCH_DATATYPES -> readEntries(resolver.datatypes);
        case Tags.BATCH_NAMESPACE -> namespaces.addSpan(in);
        case Tags.BATCH_SUBJECTS -> subjects.index();
        case Tags.BATCH_PREDICATES -> predicates.index();
        case Tags.BATCH_OBJECTS -> objects.index();
        case Tags.BATCH_GRAPHS -> graphs.index();

        case Tags.BATCH_MESSAGE_LENGTHS, Tags.BATCH_MESSAGE_LENGTHS - Tags.LEN ->
            messageLengths.add(tag);
        default -> in.skip(tag);
      }
    }
  }

  private void readEntries(LookupTable table) {
    int outer = in.enter();
    int id = 0;
    entryValues.clear();
    while (in.more()) {
      int tag = in.tag();
      switch (tag) {
        case Tags.ENTRY_VALUE -> in.strings(tag, entryValues);
        case Tags.ENTRY_ID -> id = in.varint();
        default -> in.skip(tag);
      }
    }
    if (entryValues.size() == 0) {
      throw in.damaged("A lookup entry has no values");
    }
    table.setAll(id, entryValues);
    in.leave(outer);
  }

  private void readNamespaces(Map<String, String> prefixes) {
    terms.startSequence();
    for (int i = 0; i < namespaces.size(); i += 2) {
      in.seek(namespaces.get(i), namespaces.get(i + 1));
      terms.start();
      terms.mergeNamespace();
      terms.declareNamespace(prefixes);
    }
  }

  private void readStatements(JellyOptions options) {
    if (graphs.present() && options.physicalType() == PhysicalType.TRIPLES) {
      throw in.damaged("A stream of triples has a graph column");
    }
    int first = statements.addRows(rows, graphs.present());
    subjects.read(first, rows, options);
    predicates.read(first, rows, options);
    objects.read(first, rows, options);
    if (graphs.present()) {
      graphs.read(first, rows, options);
    }
  }
}
