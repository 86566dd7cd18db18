package io.github.jellykafka.connect.sparql.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.connect.Delivery;
import io.github.jellykafka.connect.RdfValues;
import io.github.jellykafka.connect.RecordPieces;
import io.github.jellykafka.connect.sparql.protocol.Endpoint;
import io.github.jellykafka.functions.Grouping;
import io.github.jellykafka.rdf.BatchCutter;
import io.github.jellykafka.rdf.StatementTooLargeException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a whole reading into records. Only the last one carries the new offset, and Connect commits
 * that only after all before it, so a restart in between reads everything again.
 */
final class Records {
  /** The record's own framing, and the names of its headers. */
  private static final int FRAMING_BYTES = 200;

  private record Piece(@Nullable String key, RdfBatch batch) {}

  private final SparqlSourceConfig config;
  private final Reading reading;
  private final Delivery delivery;
  private final Map<String, String> partition;
  private final Map<String, Object> before;
  private final Position after;
  private final String origin;
  private final Node defaultGraph;
  private final BatchCutter cutter;
  private final List<Piece> pieces = new ArrayList<>();
  private final Set<String> begun = new HashSet<>();
  private @Nullable String key;
  private boolean done;

  Records(SparqlSourceConfig config, Reading reading, Position before, Delivery delivery) {
    this.delivery = delivery;
    this.config = config;
    this.reading = reading;
    this.partition = config.partition();
    this.before = before.toMap();
    this.after = reading.finish();
    this.origin = Endpoint.describe(config.queryUrl());
    String target = config.getString(SparqlSourceConfig.TARGET_GRAPH);
    this.defaultGraph = target == null ? Quad.defaultGraphIRI : NodeFactory.createURI(target);
    this.cutter =
        new BatchCutter(
            config.getInt(SparqlSourceConfig.RECORD_STATEMENTS),
            config.getInt(SparqlSourceConfig.RECORD_BYTES),
            batch -> pieces.add(new Piece(key, batch)));
    begin(defaultGraph);
    // An empty result still needs a record, to carry the first offset or to empty a replaced graph.
    if (after.statements() == 0 && (!before.complete() || key != null)) {
      pieces.add(new Piece(isDataset() ? null : key, RdfBatch.of(List.of())));
    }
  }

  /** The next records; perhaps none, though more follow. */
  List<SourceRecord> next() {
    List<Quad> block = reading.next();
    try {
      if (block == null) {
        cutter.flush();
        done = true;
      } else {
        cut(block);
      }
    } catch (StatementTooLargeException e) {
      throw new ConnectException(
          "%s: %s. Raise %s, producer.override.max.request.size and the topic's max.message.bytes."
              .formatted(origin, e.getMessage(), SparqlSourceConfig.RECORD_BYTES),
          e);
    }
    // One piece is held back until it is known whether it is the last.
    List<Piece> ready = pieces.subList(0, done ? pieces.size() : Math.max(pieces.size() - 1, 0));
    List<SourceRecord> records = new ArrayList<>();
    for (Piece piece : ready) {
      boolean last = done && records.size() == ready.size() - 1;
      records.add(record(piece, last ? after.toMap() : before));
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

  private void cut(List<Quad> block) {
    Map<Node, List<Quad>> graphs = new LinkedHashMap<>();
    for (Quad quad : block) {
      Quad placed = quad.isDefaultGraph() ? Quad.create(defaultGraph, quad.asTriple()) : quad;
      graphs.computeIfAbsent(placed.getGraph(), graph -> new ArrayList<>()).add(placed);
    }
    graphs.forEach(
        (graph, quads) -> {
          if (!Objects.equals(key, keyOf(graph))) {
            begin(graph);
          }
          quads.forEach(cutter::statement);
        });
  }

  private void begin(Node graph) {
    String next = keyOf(graph);
    cutter.reserve(FRAMING_BYTES + (origin + next).getBytes(UTF_8).length);
    key = next;
  }

  /** A key says that the records hold a whole graph, which the changes since a watermark do not. */
  private @Nullable String keyOf(Node graph) {
    if (config.watermark() != null) {
      return null;
    }
    if (!Quad.isDefaultGraph(graph) || isDataset()) {
      return Grouping.GRAPH.key(graph);
    }
    return config.getString(SparqlSourceConfig.QUERY) == null ? config.graph() : null;
  }

  private boolean isDataset() {
    return config.getString(SparqlSourceConfig.QUERY) == null && config.graph() == null;
  }

  private SourceRecord record(Piece piece, Map<String, Object> offset) {
    Map<String, Object> ticket =
        delivery.issue(before, offset, piece.batch.size(), () -> origin + ": a part of its result");
    SourceRecord record =
        RdfValues.sourceRecord(
            partition, ticket, config.getString(SparqlSourceConfig.TOPIC), piece.key, piece.batch);
    record.headers().addString(RdfValues.SOURCE_HEADER, origin);
    if (piece.key != null && !begun.add(piece.key)) {
      record.headers().addBoolean(RecordPieces.CONTINUES_HEADER, true);
    }
    return record;
  }
}
