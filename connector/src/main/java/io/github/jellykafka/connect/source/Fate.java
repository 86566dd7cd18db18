package io.github.jellykafka.connect.source;

/** What the worker did with a source's record. */
public enum Fate {
  /** Kafka has it, and its transaction, if any, is committed. */
  STORED,
  /** A transform left it out on purpose. */
  FILTERED,
  /** A converter or Kafka refused it, and the worker went on without it. */
  LOST
}
