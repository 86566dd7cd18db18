package io.github.jellykafka.gateway.ingest;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.gateway.memory.Budget.Claim;
import java.io.IOException;
import java.util.function.Consumer;

/** What a client has sent, not yet parsed. */
public interface Statements {
  /** Claims the memory that its parser takes and parses it, on a thread that may block. */
  void into(Consumer<RdfBatch> sink, Claim memory) throws IOException, InterruptedException;
}
