package io.github.jellykafka.codec;

import java.util.Map;
import java.util.function.Function;
import org.apache.jena.sparql.core.Quad;
import org.jspecify.annotations.Nullable;

/**
 * Reads one Jelly 1.0, 1.1 or 1.2 stream, frame by frame. After an error, its tables are in doubt
 * and it refuses all further frames. Not thread-safe.
 */
public final class FrameDecoder {
  static final RdfBatch EMPTY = new RdfBatch(new Quad[0], Map.of(), false, null);

  final WireInput in = new WireInput();
  final FrameIndex frame = new FrameIndex();
  final TermFactory factory;
  private final TermDecoder terms;
  private final RowMessage row;
  private final RowDecoder rows;
  private final ColumnBatchDecoder columns;
  private final Messages messages;
  private JellyOptions options = JellyOptions.columns();
  private boolean started;
  private boolean failed;

  /**
   * A decoder at the start of a stream.
   *
   * @param labelPrefix goes in front of every blank node label: {@link BlankNodes#scopeOf} a
   *     document keeps its nodes apart from other documents', and "" keeps the labels
   */
  public FrameDecoder(String labelPrefix) {
    this(record -> labelPrefix);
    factory.labelPrefix(labelPrefix);
  }

  /** A decoder of records, which asks for a record's scope at its first unscoped blank node. */
  FrameDecoder(Function<byte[], String> scopeOfRecord) {
    factory = new TermFactory(in, () -> scopeOfRecord.apply(in.buffer()));
    terms = new TermDecoder(in, factory);
    row = new RowMessage(in, terms);
    rows = new RowDecoder(in, factory, terms, row);
    columns = new ColumnBatchDecoder(in, factory, terms);
    messages = new Messages(in, factory);
  }

  /** The stream's options, once a frame has stated them. */
  public @Nullable JellyOptions options() {
    return started ? options : null;
  }

  /**
   * The statements of the stream's next bare frame, with the prefixes that it declares.
   *
   * @throws JellyException if the frame is damaged or past {@link Limits}
   */
  public RdfBatch decode(byte[] bareFrame) {
    return decode(bareFrame, 0);
  }

  /** As {@link #decode(byte[])}, for a frame that starts at this offset of a file. */
  RdfBatch decode(byte[] bareFrame, long offset) {
    in.reset(bareFrame, 0, bareFrame.length);
    in.origin(offset);
    if (failed) {
      throw in.damaged("An earlier frame of this stream was damaged");
    }
    failed = true;
    factory.iris.allow(Limits.expansion(bareFrame.length));
    frame.read(in);
    RdfBatch batch = readIndexed(Limits.statements(bareFrame.length));
    in.release();
    failed = false;
    return batch;
  }

  /** Starts another stream: an empty one, or one that has had the frame of these tables. */
  void restart(@Nullable SharedTables shared) {
    started = false;
    if (shared != null) {
      start(shared.options(), shared);
    }
  }

  /** Reads the frame that {@link #frame} has indexed. */
  RdfBatch readIndexed(long mostStatements) {
    if (frame.isEmpty()) {
      return EMPTY;
    }
    JellyOptions current = takeOptions();
    if (!current.columnar()) {
      if (frame.columns.size() > 0) {
        throw in.damaged("A stream of rows has columns");
      }
      RdfBatch batch = rows.read(frame.rows, current);
      if (current.grouped()) {
        messages.whole(batch.array());
      }
      return batch;
    }
    RdfBatch batch = columns.read(frame.columns, current, mostStatements);
    if (current.messages()) {
      messages.separate(batch.array(), columns.messageLengths());
    }
    return batch;
  }

  /** The leading entries of the tables as they are now. */
  SharedTables entries(int names, int prefixes, int datatypes) {
    if (!started) {
      throw in.damaged("Shared tables have no options");
    }
    return new SharedTables(
        options,
        factory.names.leading(names, in),
        factory.prefixes.leading(prefixes, in),
        factory.datatypes.leading(datatypes, in));
  }

  SharedTables allEntries() {
    return entries(
        factory.names.highestId(), factory.prefixes.highestId(), factory.datatypes.highestId());
  }

  /** Applies the options that start a stream, or that a frame of columns states again. */
  private JellyOptions takeOptions() {
    JellyOptions before = options();
    if (before != null && (!before.columnar() || frame.rows.size() == 0)) {
      return before;
    }
    JellyOptions stated =
        frame.rows.size() == 0 ? null : row.options(frame.rows.get(0), frame.rows.get(1));
    if (stated == null) {
      throw in.damaged(
          before == null
              ? "The stream does not start with its options"
              : "A stream of columns has a row that is not its options");
    }
    if (stated.columnar() && frame.rows.size() > 2) {
      throw in.damaged("A frame of columns has rows besides its options");
    }
    if (before == null) {
      start(stated, null);
    } else if (stated.version() != before.version()
        || stated.physicalType() != before.physicalType()
        || stated.messages() != before.messages()) {
      throw in.damaged("The version, physical type or stream type changes within the stream");
    } else {
      use(stated, null);
      messages.close();
    }
    return stated;
  }

  private void start(JellyOptions stated, @Nullable SharedTables shared) {
    use(stated, shared);
    rows.startStream();
    messages.startStream();
  }

  @SuppressWarnings("ReferenceEquality") // Spares the collector a store.
  private void use(JellyOptions stated, @Nullable SharedTables shared) {
    started = true;
    if (options != stated) {
      options = stated;
    }
    terms.options(stated);
    factory.reset(stated, shared);
  }
}
