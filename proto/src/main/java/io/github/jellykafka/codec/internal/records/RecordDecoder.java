package io.github.jellykafka.codec.internal.records;

import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.Limits;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.frames.StreamDecoder;
import io.github.jellykafka.codec.internal.tables.RecordMark;
import io.github.jellykafka.codec.internal.tables.SharedIds;
import io.github.jellykafka.codec.internal.tables.SharedTables;
import io.github.jellykafka.codec.internal.tables.SourceFrame;
import io.github.jellykafka.codec.internal.tables.TableReference;
import io.github.jellykafka.codec.internal.terms.BlankNodes;
import io.github.jellykafka.codec.internal.wire.IntList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Reads the values of Kafka records, ours and other writers'. No entry carries over from one record
 * to the next, so a damaged record cannot resolve against an earlier one. Not thread-safe.
 */
public final class RecordDecoder {
  private static final TableSource NO_TABLES =
      new TableSource() {
        @Override
        public SharedTables require(TableReference reference) {
          throw new JellyException(
              "The record (at byte 0) needs the shared tables " + reference.key());
        }

        @Override
        public void offer(TableReference reference, Supplier<SharedTables> tables) {}
      };

  private final StreamDecoder decoder;
  private final RecordFrames frames;
  private RecordKind kind = RecordKind.STANDALONE;

  /** A decoder that gives other writers' blank nodes new labels at each reading. */
  public RecordDecoder() {
    this(record -> BlankNodes.freshScope());
  }

  private RecordDecoder(Function<byte[], String> scopeOfRecord) {
    decoder = StreamDecoder.ofRecords(scopeOfRecord);
    frames = new RecordFrames(decoder.in, decoder.frame);
  }

  /**
   * A decoder that names other writers' blank nodes after their record's bytes. It suits keys and
   * the rows of tables, which are read many times and compared.
   */
  public static RecordDecoder repeatable() {
    return new RecordDecoder(BlankNodes::scopeOfContent);
  }

  /** Reads a record that needs no shared tables. */
  public RdfBatch decode(byte[] record) {
    return decode(record, NO_TABLES);
  }

  /**
   * Reads a record. Blank nodes of other writers get a scope in front of their labels.
   *
   * @throws JellyException if the record is damaged or past {@link Limits}
   */
  public RdfBatch decode(byte[] record, TableSource tables) {
    return decode(record, tables, false);
  }

  /**
   * As {@link #decode(byte[], TableSource)}.
   *
   * @param keep whether the batch may keep the record, which must then never change, so that a
   *     {@code JellyWriter} can copy it
   */
  public RdfBatch decode(byte[] record, TableSource tables, boolean keep) {
    frames.start(record);
    try {
      boolean any = frames.next();
      RecordKind found = any ? frames.kind() : RecordKind.STANDALONE;
      if (kind != found) {
        kind = found;
      }
      return any ? readFrames(record, tables, keep) : RdfBatch.of(List.of());
    } finally {
      decoder.in.release();
    }
  }

  /** The kind of the record that was last read. */
  public RecordKind lastKind() {
    return kind;
  }

  private RdfBatch readFrames(byte[] record, TableSource tables, boolean keep) {
    RecordMark mark = decoder.frame.mark;
    if (kind == RecordKind.FOREIGN_CONTINUATION) {
      throw new ForeignStreamException();
    }
    SharedTables shared = kind == RecordKind.DEPENDENT ? tables.require(mark.reference()) : null;
    SharedIds used = keep && shared != null ? new SharedIds(shared) : null;
    decoder.startBatch();
    decoder.restart(shared);
    decoder.resolver.noteUseIn(used);
    decoder.resolver.labelPrefix(mark.kind == RecordMark.NONE ? null : "");
    decoder.readIndexed();
    if (kind == RecordKind.KEY_FRAME) {
      tables.offer(mark.reference(), this::keyFrameTables);
    }
    IntList columns = decoder.frame.columns;
    SourceFrame source =
        used != null && isCopyable()
            ? new SourceFrame(used, record, columns.get(0), columns.get(1))
            : null;
    while (frames.next()) {
      readLaterFrame();
    }
    RdfBatch batch = RdfBatch.of(decoder.finishBatch(), decoder.prefixes());
    if (source != null) {
      return batch.withSource(source);
    }
    String scope = decoder.resolver.labelPrefix();
    return scope == null || scope.isEmpty() ? batch : batch.withLocalScope(scope);
  }

  /** Whether the frame's columns mean the same after other frames of the same tables. */
  private boolean isCopyable() {
    return decoder.frame.rows.size() == 0
        && decoder.frame.columns.size() == 2
        && !decoder.resolver.anyTableStartedImplicitly();
  }

  private SharedTables keyFrameTables() {
    RecordMark mark = decoder.frame.mark;
    SharedTables tables;
    try {
      tables = decoder.entries(mark.names, mark.prefixes, mark.datatypes);
    } catch (JellyException e) {
      throw decoder.in.damaged("The key frame's tables are invalid: " + e.getMessage());
    }
    if (tables.hash() != mark.hash) {
      throw decoder.in.damaged("The key frame's entries do not have the hash that it states");
    }
    return tables;
  }

  private void readLaterFrame() {
    if (kind != RecordKind.STANDALONE) {
      throw decoder.in.damaged("A record that refers to shared tables has a second frame");
    }
    RecordMark mark = decoder.frame.mark;
    if (mark.kind == RecordMark.DEPENDENT) {
      throw decoder.in.damaged("A frame that needs shared tables follows another");
    }
    // Our frames carry the mark from the first that holds a blank node.
    if (mark.kind != RecordMark.NONE && decoder.resolver.labelPrefix() == null) {
      decoder.resolver.labelPrefix("");
    }
    decoder.readIndexed();
  }
}
