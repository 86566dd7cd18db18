package io.github.jellykafka.codec;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.jena.sparql.core.Quad;
import org.jspecify.annotations.Nullable;

/**
 * Writes Jelly 1.2 frames. Each starts from empty or shared tables, so none depends on another. A
 * batch's <i>items</i> are its prefix declarations, then its statements.
 */
final class ColumnFrameEncoder {
  /** Items in one frame. */
  static final int MOST_ITEMS = 16_384;

  private static final byte[] NOTHING = {};

  private final JellyOptions options;
  private final byte[] optionsRow;
  private final WriterTables tables = new WriterTables();
  private final WireOutput body = new WireOutput();
  private final long[] codeRoom = IriCoder.room();
  private final TermEncoder terms;
  private final ColumnEncoder columns;

  @SuppressWarnings("unused") // Keeps the compiler from dropping the reads.
  private int touched;

  ColumnFrameEncoder(JellyOptions options) {
    this.options = options;
    this.optionsRow = OptionsMessage.row(options);
    this.terms = new TermEncoder(options, tables);
    this.columns = new ColumnEncoder(tables, terms, body);
  }

  /**
   * Frames that each state the options and all their entries: as many as the tables need.
   *
   * @param blankNodeMark a metadata field for frames that hold a blank node
   */
  List<byte[]> standalone(RdfBatch batch, byte[] blankNodeMark) {
    List<Map.Entry<String, String>> namespaces = namespaces(batch);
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
  byte @Nullable [] shared(RdfBatch batch, StoredTables shared, boolean key) {
    int items = batch.prefixes().size() + batch.size();
    if (items > MOST_ITEMS) {
      return null;
    }
    try {
      writeBody(batch, namespaces(batch), 0, items, shared);
      byte[] metadata = shared.metadata(key);
      return key
          ? frame(optionsRow, metadata, shared.tables().entries())
          : frame(NOTHING, metadata, NOTHING);
    } catch (FrameFull full) {
      return null;
    }
  }

  int ownEntryBytes() {
    return tables.packedSize();
  }

  private static List<Map.Entry<String, String>> namespaces(RdfBatch batch) {
    return batch.prefixes().isEmpty() ? List.of() : new ArrayList<>(batch.prefixes().entrySet());
  }

  private void writeBody(
      RdfBatch batch,
      List<Map.Entry<String, String>> namespaces,
      int from,
      int to,
      @Nullable StoredTables shared) {
    tables.reset(options, shared);
    body.clear();
    IriCoder coder = new IriCoder(tables, shared, to - from, codeRoom);
    terms.startFrame(coder);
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
    Quad[] quads = batch.array();
    touch(quads, first, last);
    body.number(Tags.BATCH_ROW_COUNT, last - first);
    columns.write(Position.SUBJECT, quads, first, last, coder);
    columns.write(Position.PREDICATE, quads, first, last, coder);
    columns.write(Position.OBJECT, quads, first, last, coder);
    if (batch.hasNamedGraphs()) {
      columns.write(Position.GRAPH, quads, first, last, coder);
    }
  }

  /**
   * Reads every subject and object once, in a loop without branches. The processor then fetches
   * many from memory at a time, where the columns' loops would wait for each in turn.
   */
  private void touch(Quad[] quads, int from, int to) {
    int alike = 0;
    for (int i = from; i < to; i++) {
      alike += quads[i].getSubject().getClass() == quads[i].getObject().getClass() ? 1 : 0;
    }
    touched = alike;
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
