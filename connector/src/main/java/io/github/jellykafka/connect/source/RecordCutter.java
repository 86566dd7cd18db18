package io.github.jellykafka.connect.source;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.terms.PackedStatements;
import io.github.jellykafka.connect.RecordLimits;
import io.github.jellykafka.rdf.BatchCutter;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Cuts statements into records that Kafka takes, and gives each its key and headers. A key's first
 * record replaces its graph in a store, so every later one is marked as continuing it. Everything
 * that writes a topic cuts with this class. Not thread-safe.
 */
public final class RecordCutter implements Consumer<RdfBatch> {
  /** Kafka's framing of a batch and a record, header names, and a key converter's envelope. */
  private static final int FRAMING_BYTES = 384;

  /** Random bytes grow when they are compressed, by less than one in this many. */
  private static final int COMPRESSION_GROWTH = 1024;

  private final int maxBytes;
  private final @Nullable String source;
  private final Consumer<Piece> pieces;
  private final BatchCutter batches;
  private final SeenHashes keysWithRecords = new SeenHashes();
  private @Nullable String key;
  private boolean keyHasRecord;
  private int valueRoom;

  /** A cutter whose records have no key until {@link #useKey} is called. */
  public RecordCutter(RecordLimits limits, @Nullable String source, Consumer<Piece> pieces) {
    this.maxBytes = limits.bytes();
    this.source = source;
    this.pieces = pieces;
    this.batches = new BatchCutter(limits.statements(), maxBytes, this::emit);
    useKey(null);
  }

  /** Ends the open record. Later statements go into records with this key. */
  public void useKey(@Nullable String next) {
    int reserved = FRAMING_BYTES + maxBytes / COMPRESSION_GROWTH + room(source) + room(next);
    batches.reserve(reserved);
    valueRoom = maxBytes - reserved;
    key = next;
    keyHasRecord = false;
  }

  /** Notes that the key has a record from before this cutter, which its next one continues. */
  public void continueKey() {
    noteRecord();
  }

  /** As {@link BatchCutter#accept}. */
  @Override
  public void accept(RdfBatch batch) {
    batches.accept(batch);
  }

  /** As {@link BatchCutter#add}. */
  public void add(PackedStatements source, int from, int to) {
    batches.add(source, from, to);
  }

  public void addPrefixes(Map<String, String> declared) {
    batches.addPrefixes(declared);
  }

  /** Ends the open record, if it has any statement. */
  public void flush() {
    batches.flush();
  }

  /** Ends the open record. If the key has had none, an empty one says that its graph is empty. */
  public void flushEvenIfEmpty() {
    flush();
    if (!keyHasRecord) {
      emit(RdfBatch.of(List.of()));
    }
  }

  private void emit(RdfBatch batch) {
    boolean continues = noteRecord();
    pieces.accept(new Piece(batch, key, source, continues, valueRoom));
  }

  /** Returns whether the key had a record already. */
  private boolean noteRecord() {
    boolean had = key != null && (keyHasRecord || !keysWithRecords.add(key));
    keyHasRecord = true;
    return had;
  }

  /** A character takes at most three bytes of UTF-8. */
  private static int room(@Nullable String text) {
    return text == null ? 0 : 3 * text.length();
  }
}
