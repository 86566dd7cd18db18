package io.github.jellykafka.codec;

/** Steps through the frames of a record, bare or delimited. The instance is reused. */
final class RecordFrames {
  private static final int CACHE_LINE_BYTES = 64;
  private static final int TOUCHED_BYTES = 64 << 10;

  private final WireInput in;
  private final FrameIndex index;
  private boolean delimited;
  private int next;
  private int end;

  @SuppressWarnings("unused") // Keeps the compiler from dropping the reads.
  private int touched;

  RecordFrames(WireInput in, FrameIndex index) {
    this.in = in;
    this.index = index;
  }

  void start(byte[] record) {
    touch(record);
    in.reset(record, 0, record.length);
    delimited = Framing.isDelimited(record);
    next = 0;
    end = record.length;
  }

  /**
   * A record that has waited in a queue is no longer in the processor's cache. Parsing would fetch
   * its lines one after another, since each length says where the next is; this fetches many at
   * once.
   */
  private void touch(byte[] record) {
    int sum = 0;
    for (int at = 0; at < Math.min(record.length, TOUCHED_BYTES); at += CACHE_LINE_BYTES) {
      sum += record[at];
    }
    touched = sum;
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
