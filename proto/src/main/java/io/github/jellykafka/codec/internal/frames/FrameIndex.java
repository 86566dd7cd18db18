package io.github.jellykafka.codec.internal.frames;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.Limits;
import io.github.jellykafka.codec.internal.rows.RowMessage;
import io.github.jellykafka.codec.internal.tables.RecordMark;
import io.github.jellykafka.codec.internal.wire.IntList;
import io.github.jellykafka.codec.internal.wire.OptionsMessage;
import io.github.jellykafka.codec.internal.wire.Tags;
import io.github.jellykafka.codec.internal.wire.WireInput;
import org.jspecify.annotations.Nullable;

/** Where a frame's parts are, and our mark if it has one. The instance is reused. */
public final class FrameIndex {
  public final IntList rows = new IntList();
  public final IntList columns = new IntList();
  public final RecordMark mark = new RecordMark();

  /** Reads the frame that the input is at. */
  public void read(WireInput in) {
    if (in.limit() - in.position() > Limits.FRAME_BYTES) {
      throw in.damaged("The frame is larger than " + Limits.FRAME_BYTES + " bytes");
    }
    rows.clear();
    columns.clear();
    mark.kind = RecordMark.NONE;
    while (in.more()) {
      int tag = in.tag();
      switch (tag) {
        case Tags.FRAME_ROW -> in.spans(tag, rows);
        case Tags.FRAME_COLUMNS -> columns.addSpan(in);
        case Tags.FRAME_METADATA -> mark.readEntry(in);
        default -> in.skip(tag);
      }
    }
  }

  public boolean isEmpty() {
    for (int i = 0; i < columns.size(); i += 2) {
      if (columns.get(i) < columns.get(i + 1)) {
        return false;
      }
    }
    return rows.size() == 0;
  }

  /** The options that the frame starts with, if it does. */
  public @Nullable JellyOptions options(WireInput in) {
    if (rows.size() == 0) {
      return null;
    }
    in.seek(rows.get(0), rows.get(1));
    if (!in.more() || in.tag() != Tags.ROW_OPTIONS) {
      return null;
    }
    in.enter();
    OptionsMessage options = new OptionsMessage();
    options.merge(in);
    return options.take(in);
  }

  public boolean startsWithOptions(WireInput in) {
    if (rows.size() == 0) {
      return false;
    }
    in.seek(rows.get(0), rows.get(1));
    return RowMessage.member(in) == Tags.ROW_OPTIONS;
  }
}
