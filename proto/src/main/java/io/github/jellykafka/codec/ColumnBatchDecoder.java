package io.github.jellykafka.codec;

import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.Quad;
import org.jspecify.annotations.Nullable;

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
        case Tags.ENTRY_VALUE -> entryValues.addSpan(in);
        case Tags.ENTRY_ID -> id = in.varint();
        default -> in.skip(tag);
      }
    }
    if (entryValues.size() == 0) {
      throw in.damaged("A lookup entry has no values");
    }
    for (int i = 0; i < entryValues.size(); i += 2) {
      table.set(i == 0 ? id : 0, in, entryValues.get(i), entryValues.get(i + 1));
    }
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
    Node[] subjects = cells(Position.SUBJECT, options);
    Node[] predicates = cells(Position.PREDICATE, options);
    Node[] objects = cells(Position.OBJECT, options);
    Quad[] quads = new Quad[rows];
    if (columns[Position.GRAPH.index].size() == 0) {
      for (int i = 0; i < quads.length; i++) {
        quads[i] = new Quad(Quad.defaultGraphIRI, subjects[i], predicates[i], objects[i]);
      }
      return new RdfBatch(quads, prefixes, false, null);
    }
    if (options.physicalType() == PhysicalType.TRIPLES) {
      throw in.damaged("A stream of triples has a graph column");
    }
    @Nullable Node[] graphs = cells(Position.GRAPH, options);
    return withGraphs(subjects, predicates, objects, graphs, quads, prefixes);
  }

  @SuppressWarnings("ReferenceEquality") // The cells of a run are one object.
  private static RdfBatch withGraphs(
      Node[] subjects,
      Node[] predicates,
      Node[] objects,
      @Nullable Node[] graphs,
      Quad[] quads,
      Map<String, String> prefixes) {
    boolean named = false;
    Node cell = null;
    Node graph = Quad.defaultGraphIRI;
    for (int i = 0; i < quads.length; i++) {
      if (graphs[i] != cell) {
        cell = graphs[i];
        graph = RdfBatch.normalised(cell);
        named |= !RdfBatch.isDefaultMarker(graph);
      }
      quads[i] = new Quad(graph, subjects[i], predicates[i], objects[i]);
    }
    return new RdfBatch(quads, prefixes, named, null);
  }

  private Node[] cells(Position position, JellyOptions options) {
    return column.read(position, columns[position.index], rows, options);
  }
}
