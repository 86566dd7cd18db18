package io.github.jellykafka.rdf;

import io.github.jellykafka.codec.RdfBatch;
import java.io.IOException;

/** Writes one document. A batch that it refuses leaves no trace in it. */
interface BatchWriter {
  void write(RdfBatch batch) throws IOException;

  /** Writes whatever is still held back. */
  default void finish() throws IOException {}
}
