package io.github.jellykafka.connect;

/** How sources tell sinks that one key's statements span several records. */
public final class RecordPieces {
  /** Present on a record that adds to an earlier one with its key, and so must not replace it. */
  public static final String CONTINUES_HEADER = "jelly.continues";

  private RecordPieces() {}
}
