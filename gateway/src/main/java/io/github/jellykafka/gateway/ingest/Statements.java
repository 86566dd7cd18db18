package io.github.jellykafka.gateway.ingest;

import io.github.jellykafka.gateway.memory.Budget.Claim;
import io.github.jellykafka.rdf.StatementSink;
import java.io.IOException;

/** What a client has sent, not yet parsed. */
public interface Statements {
  /** Claims the memory that its parser takes and parses it, on a thread that may block. */
  void into(StatementSink sink, Claim memory) throws IOException, InterruptedException;
}
