package io.github.jellykafka.codec;

/** What a stream's statements are. */
public enum PhysicalType {
  TRIPLES,
  QUADS,
  /** Triples between a graph's start and end. Only in rows. */
  GRAPHS
}
