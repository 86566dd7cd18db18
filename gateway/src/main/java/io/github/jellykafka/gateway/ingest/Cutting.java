package io.github.jellykafka.gateway.ingest;

import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.connect.RecordLimits;
import io.github.jellykafka.connect.source.Piece;
import io.github.jellykafka.connect.source.RecordCutter;
import io.github.jellykafka.gateway.memory.Budget.Claim;
import io.github.jellykafka.gateway.model.Refusal;
import io.github.jellykafka.gateway.model.Refusal.Reason;
import io.github.jellykafka.gateway.model.Weight;
import io.github.jellykafka.rdf.RdfException;
import io.github.jellykafka.rdf.StatementSink;
import io.github.jellykafka.rdf.StatementTooLargeException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.jena.sparql.core.Quad;

/** Turns what a client sent into batches that the worker is sure to take, or refuses all of it. */
final class Cutting implements StatementSink {
  /** Prefixes and Jelly's tables let a small document stand for very many bytes. */
  private static final int EXPANSION = 16;

  /** Measured: statements take up to this many times their weight, with what parsers cache. */
  private static final int HEAP_OF_WEIGHT = 2;

  private static final long LEAST_WEIGHT = 16 << 20;

  private final List<Piece> pieces = new ArrayList<>();
  private final RecordCutter cutter;
  private final Claim memory;
  private final long maxWeight;
  private long weight;
  private long statements;

  private Cutting(
      IngestSettings settings, Destination destination, RecordLimits limits, Claim memory) {
    this.memory = memory;
    maxWeight = Math.max(LEAST_WEIGHT, (long) EXPANSION * settings.bodyBytes());
    cutter = new RecordCutter(limits, destination.source(), pieces::add);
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
  public void statement(Quad quad) {
    grow(Weight.of(quad));
    statements++;
    cutter.statement(quad);
  }

  @Override
  public void prefix(String name, String iri) {
    grow((long) name.length() + iri.length());
    cutter.prefix(name, iri);
  }

  List<Piece> pieces() {
    return pieces;
  }

  long weight() {
    return weight;
  }

  /** The part of the claim that the statements go on needing. */
  Claim keepMemory() {
    return memory.split(HEAP_OF_WEIGHT * weight);
  }

  long statements() {
    return statements;
  }

  private void grow(long more) {
    weight += more;
    if (weight > maxWeight) {
      throw new Refusal(
          Reason.TOO_LARGE,
          "The statements take more than %d bytes once they are read; send fewer at a time"
              .formatted(maxWeight));
    }
    memory.growTo(HEAP_OF_WEIGHT * weight);
  }
}
