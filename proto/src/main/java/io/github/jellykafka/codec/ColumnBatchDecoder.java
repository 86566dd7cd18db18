package io.github.jellykafka.codec;

import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.Quad;

/** Reads a frame's {@code RdfColumnBatch}: entries, then namespaces, then statements. */
final class ColumnBatchDecoder {
  private final WireInput in;
  private final TermFactory factory;
  private final TermDecoder terms;
  private final ColumnDecoder column;

  private final IntList[] columns = {new IntList(), new IntList(), new IntList(), new IntList()};
  private final IntList namespaces = new IntList();
  private final IntList messageLengths = new IntList();
  private final IntList entryValues = new IntList();
  private int rows;

  ColumnBatchDecoder(WireInput in, TermFactory factory, TermDecoder terms) {
    this.in = in;
    this.factory = factory;
    this.terms = terms;
    this.column = new ColumnDecoder(in, factory, terms);
  }

  /** The {@code message_lengths} of the last batch. */
  IntList messageLengths() {
    return messageLengths;
  }

  /**
   * Reads the batch.
   *
   * @param spans the ranges of its occurrences, which protobuf merges
   */
  RdfBatch read(IntList spans, JellyOptions options, long mostStatements) {
    rows = 0;
    namespaces.clear();
    messageLengths.clear();
    for (IntList occurrences : columns) {
      occurrences.clear();
    }
    for (int i = 0; i < spans.size(); i += 2) {
      in.seek(spans.get(i), spans.get(i + 1));
      index();
    }
    if (rows < 0 || rows > mostStatements) {
      throw in.damaged(
          "The frame declares %s statements, but its size allows %d"
              .formatted(Integer.toUnsignedString(rows), mostStatements));
    }
    if (messageLengths.size() > 0 && !options.messages()) {
      throw in.damaged("A FLAT stream has message lengths");
    }
    Map<String, String> prefixes = namespaces.size() == 0 ? Map.of() : readNamespaces();
    return readStatements(options, prefixes);
  }

  private void index() {
    while (in.more()) {
      int tag = in.tag();
      switch (tag) {
        case Tags.BATCH_ROW_COUNT -> rows = in.varint();
        case Tags.BATCH_NAMES -> readEntries(factory.names);
        case Tags.BATCH_PREFIXES -> readEntries(factory.prefixes);
        case Tags.BATCH_DATATYPES -> readEntries(factory.datatypes);
        case Tags.BATCH_NAMESPACE -> namespaces.addSpan(in);
        case Tags.BATCH_SUBJECTS, Tags.BATCH_PREDICATES, Tags.BATCH_OBJECTS, Tags.BATCH_GRAPHS ->
            columns[(tag - Tags.BATCH_SUBJECTS) >> 3].addSpan(in);
        case Tags.BATCH_MESSAGE_LENGTHS, Tags.BATCH_MESSAGE_LENGTHS - Tags.LEN ->
            in.numbers(tag, messageLengths);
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
        case Tags.ENTRY_VALUE -> in.spans(tag, entryValues);
        case Tags.ENTRY_ID -> id = in.varint();
        default -> in.skip(tag);
      }
    }
    if (entryValues.size() == 0) {
      throw in.damaged("A lookup entry has no values");
    }
    table.setAll(id, in, entryValues);
    in.leave(outer);
  }

  private Map<String, String> readNamespaces() {
    Map<String, String> prefixes = new LinkedHashMap<>();
    terms.startSequence();
    for (int i = 0; i < namespaces.size(); i += 2) {
      in.seek(namespaces.get(i), namespaces.get(i + 1));
      terms.start();
      terms.mergeNamespace();
      terms.declareNamespace(prefixes);
    }
    return RdfBatch.frozen(prefixes);
  }

  private RdfBatch readStatements(JellyOptions options, Map<String, String> prefixes) {
    Column subjects = read(Position.SUBJECT, options);
    Column predicates = read(Position.PREDICATE, options);
    Column objects = read(Position.OBJECT, options);
    Column graphs = null;
    boolean named = false;
    if (columns[Position.GRAPH.index].size() > 0) {
      if (options.physicalType() == PhysicalType.TRIPLES) {
        throw in.damaged("A stream of triples has a graph column");
      }
      graphs = read(Position.GRAPH, options);
      for (Node graph : graphs.values()) {
        named |= !RdfBatch.isDefaultMarker(graph);
      }
    }
    Quad[] quads = new Quad[rows];
    for (int row = 0; row < quads.length; row++) {
      // The terms are fetched first: nothing may come between making a quad and filling it, or the
      // compiler adds the collector's barriers to each field.
      Node graph = graphs == null ? Quad.defaultGraphIRI : graphs.at(row);
      Node subject = subjects.at(row);
      Node predicate = predicates.at(row);
      Node object = objects.at(row);
      quads[row] = new Quad(graph, subject, predicate, object);
    }
    return new RdfBatch(quads, prefixes, named, null);
  }

  private Column read(Position position, JellyOptions options) {
    return column.read(position, columns[position.index], rows, options);
  }
}
