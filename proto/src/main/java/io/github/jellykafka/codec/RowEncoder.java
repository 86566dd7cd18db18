package io.github.jellykafka.codec;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.jena.graph.Node;
import org.apache.jena.sparql.core.Quad;
import org.jspecify.annotations.Nullable;

/** Writes one Jelly 1.0 or 1.1 stream. When a table is full, all three start again from id 1. */
final class RowEncoder {
  /** A frame ends after the statement that takes it past this. */
  private static final int FRAME_BYTES = 1 << 20;

  private static final Position[] TRIPLE = {Position.SUBJECT, Position.PREDICATE, Position.OBJECT};
  private static final Position[] QUAD = Position.values();

  private final JellyOptions options;
  private final byte[] optionsRow;
  private final WriterTables tables = new WriterTables();
  private final TermEncoder terms;
  private final WireOutput frame = new WireOutput();
  private final WireOutput row = new WireOutput();
  private final @Nullable Node[] previous = new Node[QUAD.length];
  private boolean started;

  RowEncoder(JellyOptions options) {
    this.options = options;
    this.optionsRow = OptionsMessage.row(options);
    this.terms = new TermEncoder(options, tables);
    restart();
  }

  /** Starts a new stream. */
  void restart() {
    started = false;
    forget();
    terms.startSequence();
    terms.forgetBlankNodes();
  }

  boolean wroteBlankNodes() {
    return terms.wroteBlankNodes();
  }

  /** The stream's next frames. After a refusal, the stream can go on with another batch. */
  List<byte[]> encode(RdfBatch batch) {
    try {
      List<byte[]> frames = write(batch);
      started = true;
      return frames;
    } catch (FrameFull full) {
      forget();
      throw new JellyException("One frame of rows needs " + full.getMessage());
    } catch (JellyException e) {
      forget();
      throw e;
    }
  }

  private List<byte[]> write(RdfBatch batch) {
    List<byte[]> frames = new ArrayList<>(1);
    frame.clear();
    if (!started) {
      frame.raw(optionsRow);
    }
    if (options.version() >= JellyOptions.ROWS_VERSION) {
      for (Map.Entry<String, String> prefix : batch.prefixes().entrySet()) {
        addRow(
            0, () -> terms.namespace(row, Tags.ROW_NAMESPACE, prefix.getKey(), prefix.getValue()));
      }
    }
    Quad[] quads = batch.array();
    boolean graphs = options.physicalType() == PhysicalType.GRAPHS;
    for (int i = 0; i < quads.length; i++) {
      if (graphs && (i == 0 || !quads[i].getGraph().equals(quads[i - 1].getGraph()))) {
        startGraph(quads[i], i);
      }
      addStatement(quads[i], i);
      // The frames of a grouped stream are its graphs or datasets, and cannot be cut.
      if (frame.size() > FRAME_BYTES && i + 1 < quads.length && !options.grouped()) {
        frames.add(frame.toArray());
        frame.clear();
      }
    }
    if (graphs && quads.length > 0) {
      endGraph();
    }
    frames.add(frame.toArray());
    return frames;
  }

  private void startGraph(Quad quad, int index) {
    if (index > 0) {
      endGraph();
    }
    addRow(
        index,
        () -> {
          int start = row.open(Tags.ROW_GRAPH_START);
          term(1, Position.GRAPH, quad.getGraph(), index);
          row.close(start);
        });
  }

  private void endGraph() {
    addRow(0, () -> row.start(Tags.ROW_GRAPH_END, 0));
  }

  private void addStatement(Quad quad, int index) {
    boolean quads = options.physicalType() == PhysicalType.QUADS;
    Position[] positions = quads ? QUAD : TRIPLE;
    addRow(
        index,
        () -> {
          int statement = row.open(quads ? Tags.ROW_QUAD : Tags.ROW_TRIPLE);
          for (Position position : positions) {
            Node node = position.of(quad);
            // A triple term's depth is checked before it is first compared.
            Node last = previous[position.index];
            if (last == null || !last.equals(node)) {
              term(TermEncoder.firstField(position), position, node, index);
            }
          }
          row.close(statement);
        });
    for (Position position : positions) {
      previous[position.index] = position.of(quad);
    }
  }

  private void term(int firstField, Position position, Node node, int index) {
    try {
      terms.term(row, firstField, position, node, 0);
    } catch (JellyException e) {
      throw TermEncoder.refusal(index, position, e);
    }
  }

  /** Adds the row that {@code content} writes, after the entries that it needs. */
  private void addRow(int index, Runnable content) {
    if (tables.prefixes.free() <= 1 && tables.prefixes.count() > 0) {
      emptyTables();
    }
    try {
      tryRow(content);
    } catch (FrameFull full) {
      emptyTables();
      try {
        tryRow(content);
      } catch (FrameFull still) {
        throw new JellyException(
            "Statement %d alone needs %s".formatted(index + 1, still.getMessage()));
      }
    }
    frame.bytes(Tags.FRAME_ROW, row.buffer(), 0, row.size());
  }

  private void tryRow(Runnable content) {
    int names = tables.names.count();
    int prefixes = tables.prefixes.count();
    int datatypes = tables.datatypes.count();
    row.clear();
    content.run();
    tables.prefixes.writeRows(Tags.ROW_PREFIX, prefixes, frame);
    tables.names.writeRows(Tags.ROW_NAME, names, frame);
    tables.datatypes.writeRows(Tags.ROW_DATATYPE, datatypes, frame);
  }

  /** Makes what follows independent of what the reader has seen. */
  private void forget() {
    Arrays.fill(previous, null);
    emptyTables();
  }

  private void emptyTables() {
    tables.reset(options, null);
    terms.breakSequence();
  }
}
