package io.github.jellykafka.gateway.format;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.gateway.model.Mark;
import io.github.jellykafka.rdf.RdfSyntax;
import java.util.List;

/** Writes items so that, one after the other, they are a valid document. */
public interface Format {
  RdfSyntax syntax();

  /**
   * The statements and then the mark: a piece of text, or Jelly's bare frames.
   *
   * @throws RdfException or JellyException, if the format cannot hold the statements
   */
  List<byte[]> write(RdfBatch batch, Mark mark);

  /**
   * Whether what it writes depends on nothing that it wrote before, so that clients can share it.
   */
  default boolean isShared() {
    return true;
  }
}
