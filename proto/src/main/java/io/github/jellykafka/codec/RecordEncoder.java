package io.github.jellykafka.codec;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the values of Kafka records. Nothing carries over between them. Not thread-safe. */
public final class RecordEncoder {
  private static final byte[] MARK = RecordMark.standalone();

  private final JellyOptions options;
  private final @Nullable ColumnFrameEncoder columns;
  private @Nullable RowEncoder rows;

  public RecordEncoder(JellyOptions options) {
    if (options.grouped()) {
      throw new JellyException("Records need a flat logical type");
    }
    this.options = options;
    this.columns = options.columnar() ? new ColumnFrameEncoder(options) : null;
  }

  /**
   * A standalone record: the same bytes for equal batches. What columns cannot express is written
   * in rows.
   *
   * @throws JellyException if neither layout can hold the batch
   */
  public byte[] encode(RdfBatch batch) {
    FrameEncoder.requireGraphsFit(options, batch);
    if (columns == null) {
      return inRows(batch);
    }
    try {
      return join(columns.standalone(batch, MARK), batch);
    } catch (NotColumnar e) {
      return inRows(batch);
    }
  }

  /**
   * A key frame or a dependent frame; or null if the batch does not fit one frame of columns with
   * these tables, and must be written standalone.
   */
  @SuppressWarnings("ReferenceEquality") // Only a short cut.
  public byte @Nullable [] encode(RdfBatch batch, StoredTables stored, boolean keyFrame) {
    JellyOptions theirs = stored.tables().options();
    if (columns == null || (theirs != options && !theirs.equals(options))) {
      throw new IllegalArgumentException("The tables were made for other options");
    }
    FrameEncoder.requireGraphsFit(options, batch);
    try {
      return columns.shared(batch, stored, keyFrame);
    } catch (NotColumnar e) {
      return null;
    }
  }

  /** Bytes of the last frame's entries that were not shared: how badly its tables fit. */
  public int ownEntryBytes() {
    return columns == null ? 0 : columns.ownEntryBytes();
  }

  private byte[] inRows(RdfBatch batch) {
    if (rows == null) {
      rows = new RowEncoder(options.columnar() ? rowOptions() : options);
    }
    rows.restart();
    List<byte[]> frames = rows.encode(batch);
    if (rows.wroteBlankNodes()) {
      frames.replaceAll(RecordEncoder::marked);
    }
    return join(frames, batch);
  }

  private JellyOptions rowOptions() {
    JellyOptions largest = JellyOptions.rows().withPhysicalType(options.physicalType());
    return largest.withTables(
        Math.min(options.names(), largest.names()),
        Math.min(options.prefixes(), largest.prefixes()),
        options.datatypes());
  }

  private static byte[] marked(byte[] frame) {
    WireOutput out = new WireOutput(frame.length + MARK.length);
    out.raw(frame);
    out.raw(MARK);
    return out.buffer();
  }

  private static byte[] join(List<byte[]> frames, RdfBatch batch) {
    if (frames.size() == 1) {
      return frames.get(0);
    }
    WireOutput out = new WireOutput();
    try {
      // An empty frame first: no reader can take a record that starts with 0 for a bare frame.
      out.varint(0);
      for (byte[] frame : frames) {
        out.varint(frame.length);
        out.raw(frame);
      }
    } catch (FrameFull full) {
      throw new JellyException("The record needs more than " + Limits.FRAME_BYTES + " bytes");
    }
    if (batch.size() > Limits.statements(out.size())) {
      throw new JellyException(
          "More than " + Limits.REPEATS + " statements of the record repeat the one before them");
    }
    return out.toArray();
  }
}
