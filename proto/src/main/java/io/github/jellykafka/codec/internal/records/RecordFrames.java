package io.github.jellykafka.codec.internal.records;

import io.github.jellykafka.codec.internal.frames.FrameIndex;
import io.github.jellykafka.codec.internal.tables.RecordMark;
import io.github.jellykafka.codec.internal.wire.Framing;
import io.github.jellykafka.codec.internal.wire.WireInput;

/** Steps through the frames of a record, bare or delimited. The instance is reused. */
final class RecordFrames {

  private final WireInput in;
  private final FrameIndex index;
  private boolean delimited;
  private int next;
  private int end;

  RecordFrames(WireInput in, FrameIndex index) {
    this.in = in;
    this.index = index;
  }

  void start(byte[] record) {

    in.reset(record, 0, record.length);
    delimited = Framing.isDelimited(record);
    next = 0;
    end = record.length;
  }

  /** What the record needs, if the frame in hand is its first. */
  RecordKind kind() {
    if (index.mark.kind == RecordMark.DEPENDENT) {
      return RecordKind.DEPENDENT;
    }
    if (index.mark.kind == RecordMark.KEY_FRAME) {
      return RecordKind.KEY_FRAME;
    }
    return index.isEmpty() || index.startsWithOptions(in)
        ? RecordKind.STANDALONE
        : RecordKind.FOREIGN_CONTINUATION;
  }

  /** Indexes the next frame that has content or our mark; false if there is none. */
  boolean next() {
    while (next < end) {
      in.seek(next, end);
      if (delimited) {
        in.enter();
      }
      next = in.limit();
      index.read(in);
      if (!index.isEmpty() || index.mark.kind != RecordMark.NONE) {
        return true;
      }
    }
    return false;
  }
}
