package io.github.jellykafka.gateway.ingest;

import java.util.Map;

/** What the worker stores with a record, for the next task: a source partition and its offset. */
public record Bookmark(Map<String, ?> partition, Map<String, ?> offset) {
  /** A client cannot be asked for its data again, so there is no position to keep. */
  static final Bookmark NONE = new Bookmark(Map.of("source", "clients"), Map.of());
}
