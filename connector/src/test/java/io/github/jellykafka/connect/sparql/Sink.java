package io.github.jellykafka.connect.sparql;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.connect.RdfValues;
import io.github.jellykafka.connect.RecordPieces;
import io.github.jellykafka.connect.sparql.sink.SparqlSinkTask;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.apache.jena.sparql.core.Quad;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.sink.ErrantRecordReporter;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.sink.SinkTaskContext;

/** Drives a sink task as a worker does, with one partition and a dead-letter queue. */
final class Sink implements AutoCloseable {
  static final TopicPartition PARTITION = new TopicPartition("t", 0);

  final Map<Long, String> deadLetters = Collections.synchronizedMap(new LinkedHashMap<>());
  final SparqlSinkTask task = new SparqlSinkTask();
  final Map<String, String> settings;
  boolean paused;
  boolean assigned = true;
  private final List<SinkRecord> queued = new ArrayList<>();
  private long end;

  Sink(String... pairs) {
    this(UnaryOperator.identity(), pairs);
  }

  /** With other error handling: the function gives it in place of the queue. */
  Sink(UnaryOperator<ErrantRecordReporter> handling, String... pairs) {
    ErrantRecordReporter collecting =
        (record, error) -> {
          deadLetters.put(record.kafkaOffset(), error.getMessage());
          return CompletableFuture.completedFuture(null);
        };
    settings = Harness.settings(pairs);
    settings.putIfAbsent("sparql.batch.linger.ms", "20");
    task.initialize(
        Harness.stub(
            SinkTaskContext.class,
            method -> {
              if (assigned && method.matches("pause|resume")) {
                paused = method.equals("pause");
              }
              return switch (method) {
                case "errantRecordReporter" -> handling.apply(collecting);
                case "assignment" -> assigned ? Set.of(PARTITION) : Set.of();
                default -> null;
              };
            }));
    task.start(settings);
  }

  Sink add(String trig) {
    return add(null, trig);
  }

  /** Queues a record; a tombstone if the text is null. */
  Sink add(Object key, String trig) {
    return addValue(key, trig == null ? null : RdfValues.toConnect(RdfBatch.of(Fuseki.trig(trig))));
  }

  Sink add(Quad... quads) {
    return addValue(null, RdfValues.toConnect(RdfBatch.of(List.of(quads))));
  }

  Sink addValue(Object key, Object value) {
    queued.add(new SinkRecord("t", 0, null, key, null, value, end++));
    return this;
  }

  Sink continuing(String key, String trig) {
    return add(key, trig).header(RecordPieces.CONTINUES_HEADER, "true");
  }

  Sink patch(String text) {
    return addValue(null, text).header("Content-Type", "application/rdf-patch");
  }

  Sink header(String name, String value) {
    queued.get(queued.size() - 1).headers().addString(name, value);
    return this;
  }

  Sink put() {
    task.put(List.copyOf(queued));
    queued.clear();
    return this;
  }

  /** Hands over the queued records, and waits until all may be committed. */
  Sink flush() {
    Harness.await().until(() -> put().committable() == end);
    return this;
  }

  long committable() {
    return task.preCommit(Map.of(PARTITION, new OffsetAndMetadata(end))).get(PARTITION).offset();
  }

  @Override
  public void close() {
    task.stop();
  }
}
