package io.github.jellykafka.connect.file;

import io.github.jellykafka.connect.RdfValues;
import io.github.jellykafka.connect.WorkerRules;
import io.github.jellykafka.rdf.RdfInput;
import io.github.jellykafka.rdf.RdfSyntax;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.metrics.PluginMetrics;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.connect.sink.ErrantRecordReporter;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.sink.SinkTaskContext;

/** A sink task that owns one partition, with the test in the worker's place. */
final class SinkRun implements AutoCloseable, SinkTaskContext {
  static final TopicPartition PARTITION = new TopicPartition("t", 0);

  final Map<String, String> props =
      new HashMap<>(
          Map.of("name", "n", "format", "ntriples", WorkerRules.ISOLATION, "read_committed"));
  final RdfFileSinkTask task = new RdfFileSinkTask(() -> this.now);
  final List<Long> deadLetters = new ArrayList<>();
  long now;
  long timeout;
  Long rewoundTo;
  private long consumed;

  SinkRun(Path directory, String... settings) {
    props.put("directory", directory.toString());
    for (String setting : settings) {
      props.put(setting.split("=", 2)[0], setting.split("=", 2)[1]);
    }
    task.initialize(this);
    task.start(props);
    task.open(List.of(PARTITION));
  }

  /** A record whose one statement holds its offset. */
  static SinkRecord record(long offset) {
    return record(offset, offset, "_:b <a:p> \"" + offset + "\" .");
  }

  static SinkRecord record(long offset, long timestamp, String trig) {
    Object value =
        trig == null
            ? null
            : RdfValues.toConnect(RdfInput.of(RdfSyntax.TRIG).keepingLabels().read(trig));
    return new SinkRecord(
        "t", 0, null, null, RdfValues.SCHEMA, value, offset, timestamp, TimestampType.CREATE_TIME);
  }

  SinkRun put(long from, long to) {
    return put(LongStream.range(from, to).mapToObj(SinkRun::record).toArray(SinkRecord[]::new));
  }

  SinkRun put(SinkRecord... records) {
    task.put(List.of(records));
    if (records.length > 0) {
      consumed = records[records.length - 1].kafkaOffset() + 1;
    }
    return this;
  }

  long committable() {
    return task.preCommit(Map.of(PARTITION, new OffsetAndMetadata(consumed)))
        .get(PARTITION)
        .offset();
  }

  @Override
  public void close() {
    task.close(List.of(PARTITION));
    task.stop();
  }

  @Override
  public ErrantRecordReporter errantRecordReporter() {
    if (!props.containsKey("errors.tolerance")) {
      return null;
    }
    return (record, error) -> {
      deadLetters.add(record.kafkaOffset());
      return CompletableFuture.completedFuture(null);
    };
  }

  @Override
  public Map<String, String> configs() {
    return props;
  }

  @Override
  public void offset(Map<TopicPartition, Long> offsets) {
    rewoundTo = offsets.get(PARTITION);
  }

  @Override
  public void offset(TopicPartition partition, long offset) {
    rewoundTo = offset;
  }

  @Override
  public void timeout(long timeoutMs) {
    timeout = timeoutMs;
  }

  @Override
  public Set<TopicPartition> assignment() {
    return Set.of(PARTITION);
  }

  @Override
  public void pause(TopicPartition... partitions) {}

  @Override
  public void resume(TopicPartition... partitions) {}

  @Override
  public void requestCommit() {}

  @Override
  public PluginMetrics pluginMetrics() {
    throw new UnsupportedOperationException();
  }
}
