package io.github.jellykafka.codec.internal.tables;

import io.github.jellykafka.codec.internal.wire.Tags;
import io.github.jellykafka.codec.internal.wire.WireOutput;

/**
 * The dependent frame that a batch was decoded from, which a {@code JellyWriter} can copy instead
 * of encoding the batch again.
 *
 * @param used the shared entries that its statements and prefixes use
 * @param from where the frame's columns start in the record
 */
@SuppressWarnings("ArrayRecordComponent") // A copy would cost what this saves.
public record SourceFrame(SharedIds used, byte[] record, int from, int to) {
  /** A frame of the columns alone, without our mark. */
  public byte[] bare() {
    WireOutput out = new WireOutput(WireOutput.fieldSize(to - from));
    out.bytes(Tags.FRAME_COLUMNS, record, from, to - from);
    return out.buffer();
  }
}
