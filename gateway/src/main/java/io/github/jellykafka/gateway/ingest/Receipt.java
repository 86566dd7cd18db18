package io.github.jellykafka.gateway.ingest;

import java.util.concurrent.CompletableFuture;

/**
 * A client's statements on their way.
 *
 * @param stored completes when Kafka has all the records, or fails with a {@link Refusal}
 */
public record Receipt(long statements, int records, CompletableFuture<Void> stored) {}
