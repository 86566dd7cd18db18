package io.github.jellykafka.codec.internal.records;

import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.internal.frames.FrameIndex;
import io.github.jellykafka.codec.internal.tables.RecordMark;
import io.github.jellykafka.codec.internal.tables.TableReference;
import io.github.jellykafka.codec.internal.wire.WireInput;
import org.jspecify.annotations.Nullable;

/**
 * What a record is, found without decoding its statements.
 *
 * @param kind what it needs
 * @param reference the shared tables of a key frame or dependent frame
 * @param marked whether it says that its blank node labels hold across records
 */
public record RecordInfo(RecordKind kind, @Nullable TableReference reference, boolean marked) {
  /**
   * Looks at a record.
   *
   * @throws JellyException if its framing is damaged
   */
  public static RecordInfo of(byte[] record) {
    WireInput in = new WireInput();
    FrameIndex first = new FrameIndex();
    RecordFrames frames = new RecordFrames(in, first);
    frames.start(record);
    if (!frames.next()) {
      return new RecordInfo(RecordKind.STANDALONE, null, false);
    }
    RecordKind kind = frames.kind();
    boolean refers = kind == RecordKind.KEY_FRAME || kind == RecordKind.DEPENDENT;
    return new RecordInfo(
        kind, refers ? first.mark.reference() : null, first.mark.kind != RecordMark.NONE);
  }

  /** Whether a value has our mark or starts with valid options, as no other format does. */
  public static boolean isJelly(byte[] value) {
    WireInput in = new WireInput();
    FrameIndex first = new FrameIndex();
    RecordFrames frames = new RecordFrames(in, first);
    try {
      frames.start(value);
      return frames.next() && (first.mark.kind != RecordMark.NONE || first.options(in) != null);
    } catch (JellyException notJelly) {
      return false;
    }
  }
}
