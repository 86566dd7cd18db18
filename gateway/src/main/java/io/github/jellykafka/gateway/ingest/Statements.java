package io.github.jellykafka.gateway.ingest;

import io.github.jellykafka.rdf.StatementSink;
import java.io.IOException;

/** What a client has sent, not yet parsed. */
public interface Statements {
  /** Parses it, on a thread that may block. */
  void into(StatementSink sink) throws IOException;
}
