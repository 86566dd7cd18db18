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
  private final ColumnDecoder subjects;
  private final ColumnDecoder predicates;
  private final ColumnDecoder objects;
  private final ColumnDecoder graphs;

  private final IntList namespaces = new IntList();
  private final Numbers statedLengths;
  private final IntList messageLengths = new IntList();
  private final IntList entryValues = new IntList();
  private int rows;

  ColumnBatchDecoder(WireInput in, TermFactory factory, TermDecoder terms) {
    this.in = in;
    this.factory = factory;
    this.terms = terms;
    this.statedLengths = new Numbers(in);
    this.subjects = new ColumnDecoder(Position.SUBJECT, in, factory, terms);
    this.predicates = new ColumnDecoder(Position.PREDICATE, in, factory, terms);
    this.objects = new ColumnDecoder(Position.OBJECT, in, factory, terms);
    this.graphs = new ColumnDecoder(Position.GRAPH, in, factory, terms);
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
    statedLengths.clear();
    messageLengths.clear();
    subjects.clear();
    predicates.clear();
    objects.clear();
    graphs.clear();
    for (int i = 0; i < spans.size(); i += 2) {
      in.seek(spans.get(i), spans.get(i + 1));
      index();
    }
    while (statedLengths.more()) {
      messageLengths.add(statedLengths.next());
    }
    if (rows < 0 || rows > mostStatements) {
      throw in.damaged(
          "The frame declares %s statements, but its size allows %d"
              .formatted(Integer.toUnsignedString(rows), mostStatements));
    }
    if (messageLengths.size() > 0 && !options.messages()) {
      throw in.damaged("A FLAT stream has message lengths");
    }
    factory.iris.startColumns(rows);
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
        case Tags.BATCH_SUBJECTS -> subjects.index();
        case Tags.BATCH_PREDICATES -> predicates.index();
        case Tags.BATCH_OBJECTS -> objects.index();
        case Tags.BATCH_GRAPHS -> graphs.index();
        case Tags.BATCH_MESSAGE_LENGTHS, Tags.BATCH_MESSAGE_LENGTHS - Tags.LEN ->
            statedLengths.add(tag);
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
    if (graphs.present() && options.physicalType() == PhysicalType.TRIPLES) {
      throw in.damaged("A stream of triples has a graph column");
    }
    subjects.start(rows, options);
    predicates.start(rows, options);
    objects.start(rows, options);
    int graphEnd = rows;
    if (graphs.present()) {
      graphs.start(rows, options);
      graphEnd = 0;
    }
    terms.startSequence();
    Quad[] quads = new Quad[rows];
    Node graph = Quad.defaultGraphIRI;
    Node subject = graph;
    Node predicate = graph;
    Node object = graph;
    boolean named = false;
    for (int row = 0; row < quads.length; row++) {
      if (row == subjects.end()) {
        subject = subjects.next();
      }
      if (row == predicates.end()) {
        predicate = predicates.next();
      }
      if (row == objects.end()) {
        object = objects.next();
      }
      if (row == graphEnd) {
        graph = RdfBatch.normalised(graphs.next());
        graphEnd = graphs.end();
        named |= !RdfBatch.isDefaultMarker(graph);
      }
      quads[row] = new Quad(graph, subject, predicate, object);
    }
    subjects.finish();
    predicates.finish();
    objects.finish();
    if (graphs.present()) {
      graphs.finish();
    }
    return new RdfBatch(quads, prefixes, named, null);
  }
}
