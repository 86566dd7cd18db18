package io.github.jellykafka.codec.internal.rows;

import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.PhysicalType;
import io.github.jellykafka.codec.internal.tables.TermCoder;
import io.github.jellykafka.codec.internal.tables.WriterTables;
import io.github.jellykafka.codec.internal.terms.PackedStatements;
import io.github.jellykafka.codec.internal.terms.Position;
import io.github.jellykafka.codec.internal.terms.TermTable;
import io.github.jellykafka.codec.internal.wire.FrameFull;
import io.github.jellykafka.codec.internal.wire.OptionsMessage;
import io.github.jellykafka.codec.internal.wire.Tags;
import io.github.jellykafka.codec.internal.wire.WireOutput;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes one Jelly 1.0 or 1.1 stream. When a table is full, all three start again from id 1. */
public final class RowEncoder {
  /** A frame ends after the statement that takes it past this. */
  private static final int FRAME_BYTES = 1 << 20;

  private final JellyOptions options;
  private final byte[] optionsRow;
  private final WriterTables tables = new WriterTables();
  private final TermCoder coder = new TermCoder(tables);
  private final TermEncoder terms;
  private final WireOutput frame = new WireOutput();
  private final WireOutput row = new WireOutput();

  /** The batch of the statement whose terms the next one may repeat; null if there is none. */
  private @Nullable PackedStatements previous;

  private int previousRow;
  private boolean started;

  public RowEncoder(JellyOptions options) {
    this.options = options;
    this.optionsRow = OptionsMessage.row(options);
    this.terms = new TermEncoder(options, tables, coder);
    restart();
  }

  /** Starts a new stream. */
  public void restart() {
    started = false;
    forget();
    terms.startSequence();
    terms.forgetBlankNodes();
  }

  public boolean wroteBlankNodes() {
    return terms.wroteBlankNodes();
  }

  /** The stream's next frames. After a refusal, the stream can go on with another batch. */
  public List<byte[]> encode(PackedStatements batch, Map<String, String> prefixes) {
    terms.requireGraphsFit(batch);
    coder.startOn(batch.terms());
    try {
      List<byte[]> frames = write(batch, prefixes);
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

  private List<byte[]> write(PackedStatements batch, Map<String, String> prefixes) {
    List<byte[]> frames = new ArrayList<>(1);
    frame.clear();
    if (!started) {
      frame.raw(optionsRow);
    }
    if (options.allowsNamespaces()) {
      for (Map.Entry<String, String> prefix : prefixes.entrySet()) {
        addRow(
            0, () -> terms.namespace(row, Tags.ROW_NAMESPACE, prefix.getKey(), prefix.getValue()));
      }
    }

    boolean graphs = options.physicalType() == PhysicalType.GRAPHS;
    for (int i = 0; i < batch.size(); i++) {
      if (graphs && (i == 0 || !batch.terms().same(batch.graph(i), batch.graph(i - 1)))) {
        startGraph(batch.graph(i), i);
      }
      addStatement(batch, i);
      // The frames of a grouped stream are its graphs or datasets, and cannot be cut.
      if (frame.size() > FRAME_BYTES && i + 1 < batch.size() && !options.grouped()) {
        frames.add(frame.toArray());
        frame.clear();
      }
    }
    if (graphs && batch.size() > 0) {
      endGraph();
    }
    frames.add(frame.toArray());
    return frames;
  }

  private void startGraph(int graph, int index) {
    if (index > 0) {
      endGraph();
    }
    addRow(
        index,
        () -> {
          int start = row.open(Tags.ROW_GRAPH_START);
          term(1, Position.GRAPH, graph, index);
          row.close(start);
        });
  }

  private void endGraph() {
    addRow(0, () -> row.start(Tags.ROW_GRAPH_END, 0));
  }

  private void addStatement(PackedStatements batch, int index) {
    boolean quads = options.physicalType() == PhysicalType.QUADS;
    addRow(
        index,
        () -> {
          int statement = row.open(quads ? Tags.ROW_QUAD : Tags.ROW_TRIPLE);
          for (Position position : quads ? Position.OF_QUAD : Position.OF_TRIPLE) {
            int id = batch.term(index, position);
            if (!repeats(position, batch.terms(), id)) {
              term(TermEncoder.firstField(position), position, id, index);
            }
          }
          row.close(statement);
        });
    previous = batch;
    previousRow = index;
  }

  private boolean repeats(Position position, TermTable table, int id) {
    return previous != null
        && table.same(id, previous.terms(), previous.term(previousRow, position));
  }

  private void term(int firstField, Position position, int id, int index) {
    try {
      terms.term(row, firstField, position, id);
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
    previous = null;
    emptyTables();
  }

  private void emptyTables() {
    coder.reset(options, null);
    terms.breakSequence();
  }
}
