package io.github.jellykafka.codec.internal.records;

import io.github.jellykafka.codec.JellyException;

/** A record that continues another writer's Jelly stream, and so cannot be decoded alone. */
public final class ForeignStreamException extends JellyException {
  private static final long serialVersionUID = 1L;

  ForeignStreamException() {
    super(
        "The record has no Jelly options (at byte 0), so it is damaged or continues a stream that"
            + " runs across records, whose tables only the whole partition gives. Export that with"
            + " `jelly-kafka consume`, or have its writer start a new stream for each record");
  }
}
