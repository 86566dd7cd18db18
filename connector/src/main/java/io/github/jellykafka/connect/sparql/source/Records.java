package io.github.jellykafka.connect.sparql.source;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.connect.RecordLimits;
import io.github.jellykafka.connect.source.Delivery;
import io.github.jellykafka.connect.source.FollowedRecord;
import io.github.jellykafka.connect.source.Piece;
import io.github.jellykafka.connect.source.RecordCutter;
import io.github.jellykafka.connect.sparql.protocol.Endpoint;
import io.github.jellykafka.functions.Grouping;
import io.github.jellykafka.rdf.StatementTooLargeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a whole reading into records. Only the last one carries the new offset, and Connect commits
 * that only after all before it, so a restart in between reads everything again.
 */
final class Records {
  private final SparqlSourceConfig config;
  private final Reading reading;
  private final Delivery delivery;
  private final Map<String, Object> before;
  private final Position after;
  private final String origin;
  private final @Nullable String targetGraph;
  private final RecordCutter cutter;
  private final List<Piece> pieces = new ArrayList<>();
  private @Nullable String key;
  private boolean done;

  Records(SparqlSourceConfig config, Reading reading, Position before, Delivery delivery) {
    this.delivery = delivery;
    this.config = config;
    this.reading = reading;
    this.before = before.toMap();
    this.after = reading.finish();
    this.origin = Endpoint.describe(config.queryUrl());
    this.targetGraph = config.getString(SparqlSourceConfig.TARGET_GRAPH);
    this.cutter = new RecordCutter(RecordLimits.of(config), origin, pieces::add);
    begin(keyOf(targetGraph));
    // An empty result still needs a record, to carry the first offset or to empty a replaced graph.
    if (after.statements() == 0 && (!before.complete() || key != null)) {
      cutter.useKey(isDataset() ? null : key);
      cutter.flushEvenIfEmpty();
    }
  }

  /** The next records; perhaps none, though more follow. */
  List<FollowedRecord> next() {
    RdfBatch block = reading.next();
    try {
      if (block == null) {
        cutter.flush();
        done = true;
      } else {
        cut(block);
      }
    } catch (StatementTooLargeException e) {
      throw new ConnectException(
          "%s: %s. %s".formatted(origin, e.getMessage(), RecordLimits.REMEDY), e);
    }
    // One piece is held back until it is known whether it is the last.
    List<Piece> ready = pieces.subList(0, done ? pieces.size() : Math.max(pieces.size() - 1, 0));
    List<FollowedRecord> records = new ArrayList<>();
    for (Piece piece : ready) {
      boolean last = done && records.size() == ready.size() - 1;
      records.add(delivery.issue(piece, before, last ? after.toMap() : before, last));
    }
    ready.clear();
    return records;
  }

  boolean isDone() {
    return done;
  }

  Position after() {
    return after;
  }

  private void cut(RdfBatch block) {
    RdfBatch placed =
        targetGraph == null
            ? block
            : block.withStatements(block.packed().inGraph(targetGraph, true));
    for (Grouping.Part graph : Grouping.GRAPH.split(placed)) {
      String next = keyOf(graph.batch().hasNamedGraphs() ? graph.key() : null);
      if (!Objects.equals(key, next)) {
        begin(next);
      }
      cutter.accept(graph.batch());
    }
  }

  private void begin(@Nullable String next) {
    key = next;
    cutter.useKey(key);
  }

  /** A key says that the records hold a whole graph, which the changes since a watermark do not. */
  private @Nullable String keyOf(@Nullable String namedGraph) {
    if (config.watermark() != null) {
      return null;
    }
    if (namedGraph != null || isDataset()) {
      return Objects.requireNonNullElse(namedGraph, Grouping.DEFAULT_GRAPH_KEY);
    }
    return config.getString(SparqlSourceConfig.QUERY) == null ? config.graph() : null;
  }

  private boolean isDataset() {
    return config.getString(SparqlSourceConfig.QUERY) == null && config.graph() == null;
  }
}
