package io.github.jellykafka.benchmarks.codec;

import io.github.jellykafka.benchmarks.release.Release;

/** The rows of {@link BatchesSuite}. */
enum Step {
  FILTER("Deserialize, drop rdf:type, serialize", false),
  PEER_FILTER("Jelly-JVM, running: decode, filter, encode", true),
  DESERIALIZE("Deserialize", false),
  PEER_DECODE("Jelly-JVM, running: decode", true),
  SERIALIZE_PARSED("Serialize a parsed batch", false),
  SERIALIZE_DECODED("Serialize a decoded batch", false),
  PEER_ENCODE("Jelly-JVM, running: encode", true),
  COPY("Copy to another topic's tables", false),
  PEER_TRANSCODE("Jelly-JVM's transcoder", false),
  FROM_QUADS("From Jena quads", true),
  RELEASE_FROM_QUADS(Release.NAME + ": from Jena quads", true),
  TO_QUADS("To Jena quads", true),
  RELEASE_TO_QUADS(Release.NAME + ": to Jena quads", true);

  private final String label;
  private final boolean nodes;

  Step(String label, boolean nodes) {
    this.label = label;
    this.nodes = nodes;
  }

  /** Whether it makes or takes Jena nodes. */
  boolean usesNodes() {
    return nodes;
  }

  @Override
  public String toString() {
    return label;
  }
}
