package io.github.jellykafka.codec.internal.rows;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.internal.tables.LookupTable;
import io.github.jellykafka.codec.internal.wire.OptionsMessage;
import io.github.jellykafka.codec.internal.wire.Tags;
import io.github.jellykafka.codec.internal.wire.WireInput;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One {@code RdfStreamRow} as read, before it is applied. The instance is reused. */
public final class RowMessage {
  private static final int NO_MEMBER = 0;

  private final WireInput in;
  private final TermDecoder terms;
  private final OptionsMessage options = new OptionsMessage();
  private byte[] knownRow = {};
  private @Nullable JellyOptions known;
  private int entryId;
  private int entryFrom;
  private int entryTo;

  public RowMessage(WireInput in, TermDecoder terms) {
    this.in = in;
    this.terms = terms;
  }

  /** Reads the row that the input is at, and returns the tag of its oneof's member. */
  int read() {
    int member = NO_MEMBER;
    while (in.more()) {
      int tag = in.tag();
      if (!isMember(tag)) {
        in.skip(tag);
        continue;
      }
      if (tag != member) {
        member = tag;
        clear(member);
      }
      int outer = in.enter();
      merge(member);
      in.leave(outer);
    }
    if (member == NO_MEMBER) {
      throw in.damaged("A row is empty, or of an unknown kind");
    }
    return member;
  }

  JellyOptions options() {
    return options.take(in);
  }

  /**
   * The options of the row at this range, or null if it is another kind of row. The records of a
   * topic all state the same ones, so the last such row is kept.
   */
  public @Nullable JellyOptions options(int from, int to) {
    in.seek(from, to);
    if (known == null || !Arrays.equals(knownRow, 0, knownRow.length, in.buffer(), from, to)) {
      if (read() != Tags.ROW_OPTIONS) {
        return null;
      }
      known = options();
      knownRow = Arrays.copyOfRange(in.buffer(), from, to);
    }
    return known;
  }

  void setEntry(LookupTable table) {
    table.set(entryId, entryFrom, entryTo);
  }

  /** The tag of the member of the row that the input is at, without reading that member. */
  public static int member(WireInput in) {
    int member = NO_MEMBER;
    while (in.more()) {
      int tag = in.tag();
      member = isMember(tag) ? tag : member;
      in.skip(tag);
    }
    return member;
  }

  private static boolean isMember(int tag) {
    return (tag & 7) == Tags.LEN
        && ((tag >= Tags.ROW_OPTIONS && tag <= Tags.ROW_NAMESPACE)
            || (tag >= Tags.ROW_NAME && tag <= Tags.ROW_DATATYPE));
  }

  private void clear(int member) {
    if (member == Tags.ROW_OPTIONS) {
      options.clear();
    } else if (member >= Tags.ROW_NAME) {
      entryId = 0;
      entryFrom = 0;
      entryTo = 0;
    } else {
      terms.start();
    }
  }

  private void merge(int member) {
    switch (member) {
      case Tags.ROW_TRIPLE -> terms.mergeTriple();
      case Tags.ROW_QUAD -> terms.mergeQuad();
      case Tags.ROW_GRAPH_START -> terms.mergeGraphStart();
      case Tags.ROW_GRAPH_END -> {}
      case Tags.ROW_NAMESPACE -> terms.mergeNamespace();
      case Tags.ROW_OPTIONS -> options.merge(in);
      default -> mergeEntry();
    }
  }

  private void mergeEntry() {
    while (in.more()) {
      int tag = in.tag();
      switch (tag) {
        case Tags.ENTRY_ID -> entryId = in.varint();
        case Tags.ENTRY_VALUE -> {
          entryFrom = in.stringSpan();
          entryTo = in.position();
        }
        default -> in.skip(tag);
      }
    }
  }
}
