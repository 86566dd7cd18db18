package io.github.jellykafka.gateway.ingest;

import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.RecordEncoder;
import io.github.jellykafka.connect.source.Piece;
import io.github.jellykafka.connect.source.RecordCutter;
import io.github.jellykafka.connect.source.RecordLimits;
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

  private static final long LEAST_WEIGHT = 16 << 20;

  private final List<Piece> pieces = new ArrayList<>();
  private final RecordCutter cutter;
  private final long maxWeight;
  private long weight;
  private long statements;

  private Cutting(IngestSettings settings, Destination destination) {
    maxWeight = Math.max(LEAST_WEIGHT, (long) EXPANSION * settings.bodyBytes());
    cutter = new RecordCutter(settings.recordLimits(), destination.source(), pieces::add);
    cutter.useKey(destination.key());
    if (destination.continues()) {
      cutter.continueKey();
    }
  }

  /**
   * Parses and cuts the input.
   *
   * @param trial encodes each batch once, since one that the converter refuses would stop the task
   */
  static Cutting of(
      Statements input, Destination destination, IngestSettings settings, RecordEncoder trial) {
    Cutting cutting = new Cutting(settings, destination);
    try {
      input.into(cutting);
      cutting.cutter.flush();
      cutting.pieces.forEach(piece -> trial.encode(piece.batch()));
    } catch (StatementTooLargeException e) {
      throw new Refusal(Reason.TOO_LARGE, e.getMessage() + " (" + RecordLimits.BYTES + ")");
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
  }
}
