package io.github.jellykafka.gateway.grpc;

import io.github.jellykafka.codec.FrameDecoder;
import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.codec.Limits;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.terms.BlankNodes;
import io.github.jellykafka.gateway.ingest.Allowance;
import io.github.jellykafka.gateway.ingest.Destination;
import io.github.jellykafka.gateway.ingest.Documents;
import io.github.jellykafka.gateway.ingest.Publishing;
import io.github.jellykafka.gateway.ingest.Receipt;
import io.github.jellykafka.gateway.ingest.Share;
import io.github.jellykafka.gateway.ingest.Statements;
import io.github.jellykafka.gateway.memory.Budget.Claim;
import io.github.jellykafka.gateway.memory.JellyCost;
import io.github.jellykafka.gateway.memory.ParsingCost;
import io.github.jellykafka.gateway.model.Refusal;
import io.github.jellykafka.gateway.model.Refusal.Reason;
import io.github.jellykafka.rdf.Compression;
import io.vertx.grpc.common.GrpcMessage;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Decodes and queues the frames of one published stream, one at a time. */
final class PublishedFrames implements AutoCloseable {
  /**
   * What streams keep between frames. Static, because all the connectors of a worker have one heap.
   */
  private static final Allowance TABLES =
      new Allowance(Runtime.getRuntime().maxMemory() / 8, "memory for streams' tables");

  private final Publishing publishing;
  private final @Nullable String key;
  private final String source;
  private final FrameDecoder decoder = new FrameDecoder(BlankNodes.freshScope());
  private final JellyCost cost = new JellyCost();
  private final Share tables = new Share(TABLES);

  /** Prefixes wait here for a frame with statements. */
  private final Map<String, String> prefixes = new LinkedHashMap<>();

  private long prefixBytes;
  private long lastBatchBytes;
  private boolean hasStatements;

  PublishedFrames(Publishing publishing, @Nullable String key, String source) {
    this.publishing = publishing;
    this.key = key;
    this.source = source;
  }

  boolean hasOptions() {
    return decoder.options() != null;
  }

  Receipt accept(GrpcMessage frame, Claim memory) throws InterruptedException {
    RdfBatch batch = decode(frame, memory);
    JellyOptions options = decoder.options();
    if (options == null) {
      return new Receipt(0, 0, CompletableFuture.completedFuture(null));
    }
    Destination destination =
        new Destination(publishing.topic(options.streamName()), key, source, hasStatements);
    hasStatements |= batch.size() > 0;
    Statements statements =
        (sink, claimed) -> {
          if (batch.size() > 0) {
            sink.accept(RdfBatch.of(batch.packed(), prefixes));
            prefixes.clear();
            prefixBytes = 0;
          }
        };
    return publishing.inbox().accept(destination, statements, memory);
  }

  @Override
  public void close() {
    tables.close();
  }

  private RdfBatch decode(GrpcMessage frame, Claim memory) throws InterruptedException {
    Compression compression =
        frame.isCompressed() ? Documents.compression(frame.encoding()) : Compression.NONE;
    try {
      byte[] plain = publishing.documents().plain(frame.payload().getBytes(), compression);
      // A frame can repeat the terms of the last statement, whose batch the decoder therefore
      // keeps.
      memory.await(cost.ofFrame(plain) + lastBatchBytes, ParsingCost.likely(plain));
      RdfBatch batch = decoder.decode(plain);
      if (prefixes.size() < Limits.PREFIXES) {
        prefixes.putAll(batch.prefixes());
        batch.prefixes().forEach((name, iri) -> prefixBytes += (long) name.length() + iri.length());
      }
      lastBatchBytes = Math.max(batch.packed().byteSize(), batch.size() == 0 ? lastBatchBytes : 0);
      tables.set(cost.ofTables() + lastBatchBytes + prefixBytes);
      return batch;
    } catch (JellyException | IOException e) {
      throw new Refusal(Reason.BAD_REQUEST, String.valueOf(e.getMessage()));
    }
  }
}
