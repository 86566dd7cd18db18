package io.github.jellykafka.codec;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.jena.sparql.core.Quad;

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

  private final FrameDecoder decoder;
  private final RecordFrames frames;
  private RecordKind kind = RecordKind.STANDALONE;

  /** A decoder that gives other writers' blank nodes new labels at each reading. */
  public RecordDecoder() {
    this(record -> BlankNodes.freshScope());
  }

  private RecordDecoder(Function<byte[], String> scopeOfRecord) {
    decoder = new FrameDecoder(scopeOfRecord);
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
   *     {@link JellyWriter} can copy it
   */
  public RdfBatch decode(byte[] record, TableSource tables, boolean keep) {
    frames.start(record);
    try {
      boolean any = frames.next();
      RecordKind found = any ? decoder.frame.kind(decoder.in) : RecordKind.STANDALONE;
      if (kind != found) {
        kind = found;
      }
      return any ? readFrames(record, tables, keep) : FrameDecoder.EMPTY;
    } finally {
      decoder.in.release();
    }
  }

  /** The kind of the record that was last read. */
  public RecordKind lastKind() {
    return kind;
  }

  private RdfBatch readFrames(byte[] record, TableSource tables, boolean keep) {
    int bytes = record.length;
    RecordMark mark = decoder.frame.mark;
    if (kind == RecordKind.FOREIGN_CONTINUATION) {
      throw new ForeignStreamException();
    }
    SharedTables shared = kind == RecordKind.DEPENDENT ? tables.require(mark.reference()) : null;
    decoder.restart(shared);
    SharedIds used = keep && shared != null ? new SharedIds(shared) : null;
    decoder.factory.noteUseIn(used);
    decoder.factory.iris.allow(Limits.expansion(bytes));
    decoder.factory.labelPrefix(mark.kind == RecordMark.NONE ? null : "");
    long room = Limits.statements(bytes);
    RdfBatch batch = decoder.readIndexed(room);
    if (kind == RecordKind.KEY_FRAME) {
      tables.offer(mark.reference(), this::keyFrameTables);
    }
    if (used != null && isCopyable()) {
      IntList columns = decoder.frame.columns;
      batch = batch.withSource(new SourceFrame(used, record, columns.get(0), columns.get(1)));
    }
    if (frames.next()) {
      batch = readRest(batch, room);
    }
    String scope = decoder.factory.labelPrefix();
    return scope == null || scope.isEmpty() ? batch : batch.withLocalScope(scope);
  }

  /** Whether the frame's columns mean the same after other frames of the same tables. */
  private boolean isCopyable() {
    return decoder.frame.rows.size() == 0
        && decoder.frame.columns.size() == 2
        && !decoder.factory.anyTableStartedImplicitly();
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

  private RdfBatch readRest(RdfBatch first, long room) {
    if (kind != RecordKind.STANDALONE) {
      throw decoder.in.damaged("A record that refers to shared tables has a second frame");
    }
    List<Quad> quads = new ArrayList<>(Arrays.asList(first.array()));
    Map<String, String> prefixes = new LinkedHashMap<>(first.prefixes());
    do {
      RecordMark mark = decoder.frame.mark;
      if (mark.kind == RecordMark.DEPENDENT) {
        throw decoder.in.damaged("A frame that needs shared tables follows another");
      }
      // Our frames carry the mark from the first that holds a blank node.
      if (mark.kind != RecordMark.NONE && decoder.factory.labelPrefix() == null) {
        decoder.factory.labelPrefix("");
      }
      RdfBatch batch = decoder.readIndexed(room - quads.size());
      quads.addAll(Arrays.asList(batch.array()));
      prefixes.putAll(batch.prefixes());
    } while (frames.next());
    return RdfBatch.of(quads, prefixes);
  }
}
