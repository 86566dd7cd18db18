package io.github.jellykafka.codec.internal.frames;

import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.Limits;
import io.github.jellykafka.codec.internal.columns.ColumnBatchDecoder;
import io.github.jellykafka.codec.internal.rows.RowDecoder;
import io.github.jellykafka.codec.internal.rows.RowMessage;
import io.github.jellykafka.codec.internal.rows.TermDecoder;
import io.github.jellykafka.codec.internal.tables.SharedTables;
import io.github.jellykafka.codec.internal.tables.TermResolver;
import io.github.jellykafka.codec.internal.terms.PackedStatements;
import io.github.jellykafka.codec.internal.terms.StatementsBuilder;
import io.github.jellykafka.codec.internal.wire.WireInput;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads the frames of a Jelly 1.0, 1.1 or 1.2 stream into batches. A batch is made of one input,
 * which may hold several frames. Not thread-safe.
 */
public final class StreamDecoder {
  public final WireInput in = new WireInput();
  public final FrameIndex frame = new FrameIndex();
  public final TermResolver resolver;

  private final StatementsBuilder statements = new StatementsBuilder();
  private final TermDecoder terms;
  private final RowMessage row;
  private final RowDecoder rows;
  private final ColumnBatchDecoder columns;
  private final Messages messages;

  private Map<String, String> prefixes = new LinkedHashMap<>();
  private JellyOptions options = JellyOptions.columns();
  private boolean started;
  private long mostStatements;

  private StreamDecoder(boolean oneInput, Function<byte[], String> scopeOfInput) {
    resolver =
        new TermResolver(in, statements.terms(), oneInput, () -> scopeOfInput.apply(in.buffer()));
    terms = new TermDecoder(in, resolver, statements.terms());
    row = new RowMessage(in, terms);
    rows = new RowDecoder(in, resolver, terms, row, statements);
    columns = new ColumnBatchDecoder(in, resolver, terms, statements);
    messages = new Messages(in, resolver, statements);
  }

  /** A decoder of one stream whose frames come one by one, and whose labels get this prefix. */
  public static StreamDecoder ofFrames(String labelPrefix) {
    StreamDecoder decoder = new StreamDecoder(false, frame -> labelPrefix);
    decoder.resolver.labelPrefix(labelPrefix);
    return decoder;
  }

  /** A decoder of records, which asks for a record's scope at its first unscoped blank node. */
  public static StreamDecoder ofRecords(Function<byte[], String> scopeOfRecord) {
    return new StreamDecoder(true, scopeOfRecord);
  }

  /**
   * Reads shared tables as {@link SharedTables#toBytes} gives them.
   *
   * @throws JellyException if the bytes are no such frame
   */
  public static SharedTables readTables(byte[] frame) {
    StreamDecoder decoder = ofFrames("");
    decoder.readBare(frame);
    TermResolver tables = decoder.resolver;
    return decoder.entries(
        tables.names.highestId(), tables.prefixes.highestId(), tables.datatypes.highestId());
  }

  /** The stream's options, once a frame has stated them. */
  public @Nullable JellyOptions options() {
    return started ? options : null;
  }

  /** The statements of an input that is the stream's next bare frame. */
  public PackedStatements readBare(byte[] bareFrame) {
    in.reset(bareFrame, 0, bareFrame.length);
    frame.read(in);
    startBatch();
    readIndexed();
    PackedStatements batch = finishBatch();
    rows.continueAfter(batch.terms());
    in.release();
    return batch;
  }

  /** Starts a batch of the bytes that {@link #in} is on. */
  public void startBatch() {
    statements.clear();
    statements.terms().startWith(in.buffer());
    resolver.startBatch(in.buffer().length);
    mostStatements = Limits.statements(in.buffer().length);
    if (!prefixes.isEmpty()) {
      prefixes = new LinkedHashMap<>();
    }
  }

  /** Starts another stream: an empty one, or one that has had the frame of these tables. */
  public void restart(@Nullable SharedTables shared) {
    started = false;
    in.forgetStrings();
    if (shared != null) {
      start(shared.options(), shared);
    }
  }

  /** Adds the frame that {@link #frame} has indexed to the batch. */
  public void readIndexed() {
    if (frame.isEmpty()) {
      return;
    }
    JellyOptions current = takeOptions();
    int firstRow = statements.size();
    if (current.columnar()) {
      columns.read(frame.columns, current, mostStatements - firstRow, prefixes);
      if (current.messages()) {
        messages.separate(firstRow, columns.messageLengths());
      }
    } else if (frame.columns.size() > 0) {
      throw in.damaged("A stream of rows has columns");
    } else {
      rows.read(frame.rows, current, prefixes);
      if (current.grouped()) {
        messages.whole(firstRow);
      }
    }
  }

  public PackedStatements finishBatch() {
    statements.terms().noteAscii(in.onlyAscii() && resolver.hasAsciiLabelPrefix());
    return statements.build();
  }

  /** The prefixes that the latest batch declared. */
  public Map<String, String> prefixes() {
    return prefixes;
  }

  /** The leading entries of the tables as they are now. */
  public SharedTables entries(int nameCount, int prefixCount, int datatypeCount) {
    if (!started) {
      throw in.damaged("Shared tables have no options");
    }
    return new SharedTables(
        options,
        resolver.names.leading(nameCount),
        resolver.prefixes.leading(prefixCount),
        resolver.datatypes.leading(datatypeCount));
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
    if (!stated.columnar()) {
      rows.startStream();
    }
    messages.startStream();
  }

  @SuppressWarnings("ReferenceEquality") // Storing a reference costs the collector more.
  private void use(JellyOptions stated, @Nullable SharedTables shared) {
    started = true;
    if (options != stated) {
      options = stated;
    }
    terms.options(stated);
    resolver.reset(stated, shared);
  }
}
