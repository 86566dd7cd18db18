package io.github.jellykafka.codec.internal.records;

/** What a record needs in order to be decoded. */
public enum RecordKind {
  /** Holds its options and every entry that it uses. */
  STANDALONE,
  /** A standalone frame whose leading entries are a set of shared tables. */
  KEY_FRAME,
  /** Needs the shared tables that it refers to, and nothing else. */
  DEPENDENT,
  /** Continues another writer's stream, and needs all of that before it. */
  FOREIGN_CONTINUATION
}
