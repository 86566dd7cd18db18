package io.github.jellykafka.codec.internal.records;

import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.Limits;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.columns.ColumnFrameEncoder;
import io.github.jellykafka.codec.internal.nodes.NodePacker;
import io.github.jellykafka.codec.internal.nodes.Quads;
import io.github.jellykafka.codec.internal.rows.NotColumnar;
import io.github.jellykafka.codec.internal.rows.RowEncoder;
import io.github.jellykafka.codec.internal.tables.RecordMark;
import io.github.jellykafka.codec.internal.tables.SharedTables;
import io.github.jellykafka.codec.internal.tables.StoredTables;
import io.github.jellykafka.codec.internal.terms.PackedStatements;
import io.github.jellykafka.codec.internal.wire.FrameFull;
import io.github.jellykafka.codec.internal.wire.WireOutput;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the values of Kafka records. Nothing carries over between them. Not thread-safe. */
public final class RecordEncoder {
  private static final byte[] MARK = RecordMark.standalone();

  private final JellyOptions options;
  private final @Nullable ColumnFrameEncoder columns;
  private @Nullable RowEncoder rows;

  /** Made for the first batch of quads, since it starts Jena. */
  private @Nullable NodePacker packer;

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
    PackedStatements statements = statements(batch, null);
    if (columns == null) {
      return inRows(statements, batch.prefixes());
    }
    try {
      return join(columns.standalone(statements, batch.prefixes(), MARK), statements);
    } catch (NotColumnar e) {
      return inRows(statements, batch.prefixes());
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

    try {
      return columns.shared(statements(batch, stored.tables()), batch.prefixes(), stored, keyFrame);
    } catch (NotColumnar e) {
      return null;
    }
  }

  /** Bytes of the last frame's entries that were not shared: how badly its tables fit. */
  public int ownEntryBytes() {
    return columns == null ? 0 : columns.ownEntryBytes();
  }

  /** A batch of quads is packed only now, when its shared IRIs need never become bytes. */
  private PackedStatements statements(RdfBatch batch, @Nullable SharedTables shared) {
    Quads quads = batch.unpacked();
    if (quads == null) {
      return batch.packed();
    }
    if (packer == null) {
      packer = new NodePacker();
    }
    return quads.packForNow(packer, shared == null ? null : shared.iriIndex());
  }

  private byte[] inRows(PackedStatements batch, Map<String, String> prefixes) {
    if (rows == null) {
      rows = new RowEncoder(options.columnar() ? rowOptions() : options);
    }
    rows.restart();
    List<byte[]> frames = rows.encode(batch, prefixes);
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

  private static byte[] join(List<byte[]> frames, PackedStatements batch) {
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
