package io.github.jellykafka.codec;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.Quad;
import org.jspecify.annotations.Nullable;

/** Applies the rows of a Jelly 1.0 or 1.1 stream, in order. */
final class RowDecoder {
  private final WireInput in;
  private final TermFactory factory;
  private final TermDecoder terms;
  private final RowMessage row;

  /** The statement whose terms an unset position repeats. */
  private @Nullable Quad previous;

  private @Nullable Node openGraph;

  RowDecoder(WireInput in, TermFactory factory, TermDecoder terms, RowMessage row) {
    this.in = in;
    this.factory = factory;
    this.terms = terms;
    this.row = row;
  }

  void startStream() {
    previous = null;
    openGraph = null;
    terms.startSequence();
  }

  /** Reads the rows at these ranges of the input. */
  RdfBatch read(IntList spans, JellyOptions options) {
    Quad[] quads = new Quad[spans.size() / 2];
    Map<String, String> prefixes = new LinkedHashMap<>();
    int count = 0;
    boolean named = false;
    Quad last = previous;
    for (int i = 0; i < spans.size(); i += 2) {
      in.seek(spans.get(i), spans.get(i + 1));
      int member = row.read();
      if (member == Tags.ROW_TRIPLE || member == Tags.ROW_QUAD) {
        last = statement(member == Tags.ROW_QUAD, last, options.physicalType());
        named |= !RdfBatch.isDefaultMarker(last.getGraph());
        quads[count++] = last;
      } else {
        apply(member, options, prefixes);
      }
    }
    previous = last;
    return new RdfBatch(Arrays.copyOf(quads, count), RdfBatch.frozen(prefixes), named, null);
  }

  private void apply(int member, JellyOptions options, Map<String, String> prefixes) {
    switch (member) {
      case Tags.ROW_NAME -> row.setEntry(factory.names);
      case Tags.ROW_PREFIX -> row.setEntry(factory.prefixes);
      case Tags.ROW_DATATYPE -> row.setEntry(factory.datatypes);
      case Tags.ROW_NAMESPACE -> {
        if (options.version() < JellyOptions.ROWS_VERSION) {
          throw in.damaged("A Jelly 1.0 stream has a namespace declaration");
        }
        terms.declareNamespace(prefixes);
      }
      case Tags.ROW_OPTIONS -> {
        if (!row.options().equals(options)) {
          throw in.damaged("The options change within a stream of rows");
        }
      }
      default -> switchGraph(member == Tags.ROW_GRAPH_START, options.physicalType());
    }
  }

  private void switchGraph(boolean start, PhysicalType type) {
    if (type != PhysicalType.GRAPHS) {
      throw in.damaged("A stream of " + type + " has the start or end of a graph");
    }
    if (start == (openGraph != null)) {
      throw in.damaged(start ? "A graph starts inside another" : "A graph ends, but none is open");
    }
    openGraph = start ? terms.resolve(Position.GRAPH) : null;
    if (start) {
      if (openGraph == null) {
        throw in.damaged("The start of a graph does not name it");
      }
      openGraph = RdfBatch.normalised(openGraph);
    }
  }

  private Quad statement(boolean quad, @Nullable Quad last, PhysicalType type) {
    if (quad != (type == PhysicalType.QUADS)) {
      throw in.damaged("A stream of " + type + " has a " + (quad ? "quad" : "triple"));
    }
    Node subject = term(Position.SUBJECT, last);
    Node predicate = term(Position.PREDICATE, last);
    Node object = term(Position.OBJECT, last);
    Node graph =
        switch (type) {
          case TRIPLES -> Quad.defaultGraphIRI;
          case QUADS -> term(Position.GRAPH, last);
          case GRAPHS -> openGraph;
        };
    if (graph == null) {
      throw in.damaged("A triple is outside any graph");
    }
    return new Quad(graph, subject, predicate, object);
  }

  private Node term(Position position, @Nullable Quad last) {
    Node node = terms.resolve(position);
    if (node != null) {
      return position == Position.GRAPH ? RdfBatch.normalised(node) : node;
    }
    if (last == null) {
      throw in.damaged("The first statement has no " + position);
    }
    return position.of(last);
  }
}
