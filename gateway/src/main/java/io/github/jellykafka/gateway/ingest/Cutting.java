package io.github.jellykafka.gateway.ingest;

import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.connect.RecordLimits;
import io.github.jellykafka.connect.source.Piece;
import io.github.jellykafka.connect.source.RecordCutter;
import io.github.jellykafka.gateway.memory.Budget.Claim;
import io.github.jellykafka.gateway.model.Refusal;
import io.github.jellykafka.gateway.model.Refusal.Reason;
import io.github.jellykafka.rdf.RdfException;
import io.github.jellykafka.rdf.StatementTooLargeException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Turns what a client sent into batches that the worker is sure to take, or refuses all of it. */
final class Cutting implements Consumer<RdfBatch> {
  /** Prefixes and Jelly's tables let a small document stand for very many bytes. */
  private static final int EXPANSION = 16;

  private static final long LEAST_WEIGHT = 16 << 20;
  private static final long PREFIX_BYTES = 128;

  private final List<Piece> pieces = new ArrayList<>();
  private final RecordCutter cutter;
  private final Claim memory;
  private final long maxWeight;
  private long weight;
  private long statements;

  /** The bytes of the batch that records are being copied from. */
  private long inHand;

  private Cutting(
      IngestSettings settings, Destination destination, RecordLimits limits, Claim memory) {
    this.memory = memory;
    maxWeight = Math.max(LEAST_WEIGHT, (long) EXPANSION * settings.bodyBytes());
    cutter = new RecordCutter(limits, destination.source(), this::keep);
    cutter.useKey(destination.key());
    if (destination.continues()) {
      cutter.continueKey();
    }
  }

  /** Parses and cuts the input. */
  static Cutting of(
      Statements input,
      Destination destination,
      IngestSettings settings,
      RecordLimits limits,
      Trial trial,
      Claim memory)
      throws InterruptedException {
    Cutting cutting = new Cutting(settings, destination, limits, memory);
    try {
      input.into(cutting, memory);
      cutting.cutter.flush();
      cutting.pieces.forEach(piece -> trial.check(piece.batch()));
    } catch (StatementTooLargeException e) {
      throw new Refusal(
          Reason.TOO_LARGE,
          e.getMessage() + " (" + RecordLimits.BYTES + ", or the topic's max.message.bytes)");
    } catch (RdfException | JellyException | IOException e) {
      throw new Refusal(Reason.BAD_REQUEST, String.valueOf(e.getMessage()));
    }
    return cutting;
  }

  @Override
  public void accept(RdfBatch batch) {
    // Prefixes wait in the cutter for a record with room, and may never get into one.
    batch.prefixes().forEach((name, iri) -> weight += PREFIX_BYTES + name.length() + iri.length());
    inHand = batch.byteSize();
    checkMemory();
    statements += batch.size();
    cutter.accept(batch);
  }

  List<Piece> pieces() {
    return pieces;
  }

  long weight() {
    return weight;
  }

  /** The part of the claim that the statements go on needing. */
  Claim keepMemory() {
    return memory.split(weight);
  }

  long statements() {
    return statements;
  }

  private void keep(Piece piece) {
    pieces.add(piece);
    weight += piece.weight();
    checkMemory();
  }

  private void checkMemory() {
    if (weight > maxWeight) {
      throw new Refusal(
          Reason.TOO_LARGE,
          "The statements take more than %d bytes once they are read; send fewer at a time"
              .formatted(maxWeight));
    }
    memory.growTo(weight + inHand);
  }
}
