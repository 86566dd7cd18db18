package io.github.jellykafka.codec.internal.columns;

import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.internal.rows.TermEncoder;
import io.github.jellykafka.codec.internal.tables.StoredTables;
import io.github.jellykafka.codec.internal.tables.TermCoder;
import io.github.jellykafka.codec.internal.tables.WriterTables;
import io.github.jellykafka.codec.internal.terms.PackedStatements;
import io.github.jellykafka.codec.internal.terms.Position;
import io.github.jellykafka.codec.internal.wire.FrameFull;
import io.github.jellykafka.codec.internal.wire.Framing;
import io.github.jellykafka.codec.internal.wire.OptionsMessage;
import io.github.jellykafka.codec.internal.wire.Tags;
import io.github.jellykafka.codec.internal.wire.WireOutput;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes Jelly 1.2 frames. Each starts from empty or shared tables, so none depends on another. A
 * batch's <i>items</i> are its prefix declarations, then its statements.
 */
public final class ColumnFrameEncoder {
  /** Items in one frame. */
  static final int MOST_ITEMS = 16_384;

  private static final byte[] NOTHING = {};

  private final JellyOptions options;
  private final byte[] optionsRow;
  private final WriterTables tables = new WriterTables();
  private final WireOutput body = new WireOutput();
  private final TermCoder coder = new TermCoder(tables);
  private final TermEncoder terms;
  private final ColumnEncoder columns;

  public ColumnFrameEncoder(JellyOptions options) {
    this.options = options;
    this.optionsRow = OptionsMessage.row(options);
    this.terms = new TermEncoder(options, tables, coder);
    this.columns = new ColumnEncoder(tables, coder, terms, body);
  }

  /**
   * Frames that each state the options and all their entries: as many as the tables need.
   *
   * @param blankNodeMark a metadata field for frames that hold a blank node
   */
  public List<byte[]> standalone(
      PackedStatements batch, Map<String, String> prefixes, byte[] blankNodeMark) {
    List<Map.Entry<String, String>> namespaces = namespaces(prefixes);
    terms.requireGraphsFit(batch);
    int items = namespaces.size() + batch.size();
    List<byte[]> frames = new ArrayList<>(1);
    int step = MOST_ITEMS;
    int from = 0;
    do {
      int to = from + Math.min(step, items - from);
      try {
        writeBody(batch, namespaces, from, to, null);
        frames.add(frame(optionsRow, terms.wroteBlankNodes() ? blankNodeMark : NOTHING, NOTHING));
        from = to;
        step = Math.min(MOST_ITEMS, step + step / 8 + 1);
      } catch (FrameFull full) {
        if (to - from == 1) {
          throw new JellyException(
              "Statement %d alone needs %s"
                  .formatted(from - namespaces.size() + 1, full.getMessage()));
        }
        step = (to - from) / 2;
      }
    } while (from < items);
    return frames;
  }

  /**
   * One frame against shared tables, or null if the batch needs several.
   *
   * @param key whether the frame states the options and the shared entries
   */
  public byte @Nullable [] shared(
      PackedStatements batch, Map<String, String> prefixes, StoredTables shared, boolean key) {
    terms.requireGraphsFit(batch);
    int items = prefixes.size() + batch.size();
    if (items > MOST_ITEMS) {
      return null;
    }
    try {
      writeBody(batch, namespaces(prefixes), 0, items, shared);
      byte[] metadata = shared.metadata(key);
      return key
          ? frame(optionsRow, metadata, shared.tables().entries())
          : frame(NOTHING, metadata, NOTHING);
    } catch (FrameFull full) {
      return null;
    }
  }

  public int ownEntryBytes() {
    return tables.packedSize();
  }

  private static List<Map.Entry<String, String>> namespaces(Map<String, String> prefixes) {
    return prefixes.isEmpty() ? List.of() : new ArrayList<>(prefixes.entrySet());
  }

  private void writeBody(
      PackedStatements batch,
      List<Map.Entry<String, String>> namespaces,
      int from,
      int to,
      @Nullable StoredTables shared) {
    coder.startOn(batch.terms());
    coder.reset(options, shared);
    body.clear();
    terms.forgetBlankNodes();
    terms.startSequence();
    for (int i = from; i < Math.min(to, namespaces.size()); i++) {
      Map.Entry<String, String> namespace = namespaces.get(i);
      terms.namespace(body, Tags.BATCH_NAMESPACE, namespace.getKey(), namespace.getValue());
    }
    int first = Math.max(0, from - namespaces.size());
    int last = to - namespaces.size();
    if (first >= last) {
      return;
    }

    body.number(Tags.BATCH_ROW_COUNT, last - first);
    columns.write(Position.SUBJECT, batch, first, last);
    columns.write(Position.PREDICATE, batch, first, last);
    columns.write(Position.OBJECT, batch, first, last);
    if (batch.hasNamedGraphs()) {
      columns.write(Position.GRAPH, batch, first, last);
    }
    coder.release();
  }

  /**
   * Metadata comes before the columns so that a frame without options starts with it: {@link
   * Framing} can then never take the frame's first byte for a length.
   */
  private byte[] frame(byte[] row, byte[] metadata, byte[] sharedEntries) {
    int content = sharedEntries.length + tables.packedSize() + body.size();
    int size = row.length + metadata.length + WireOutput.fieldSize(content);
    WireOutput.requireFrameSize(size);
    WireOutput out = new WireOutput(size);
    out.raw(row);
    out.raw(metadata);
    out.start(Tags.FRAME_COLUMNS, content);
    out.raw(sharedEntries);
    tables.writePacked(out);
    out.raw(body);
    return out.buffer();
  }
}
