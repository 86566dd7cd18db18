package io.github.jellykafka.connect.file;

import static org.awaitility.Awaitility.await;

import io.github.jellykafka.connect.RdfValues;
import io.github.jellykafka.connect.SampleRecords;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.jena.sparql.core.Quad;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.metrics.PluginMetrics;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.source.SourceTaskContext;
import org.apache.kafka.connect.storage.OffsetStorageReader;

/** A source task with the test in the worker's place. */
final class SourceRun implements AutoCloseable, SourceTaskContext, OffsetStorageReader {
  private static final RecordMetadata ACKNOWLEDGED =
      new RecordMetadata(new TopicPartition("t", 0), 0, 0, 0, 0, 0);

  final RdfFileSourceTask task = new RdfFileSourceTask();
  final List<SourceRecord> records = new ArrayList<>();
  final Map<Map<String, ?>, Map<String, Object>> offsets = new ConcurrentHashMap<>();
  boolean acknowledging = true;
  private final IdentityHashMap<SourceRecord, SourceRecord> originals = new IdentityHashMap<>();

  private final Map<String, String> props =
      new HashMap<>(
          Map.of(
              "name", "n", "topic", "t", "files.settle.ms", "0", "files.watch.interval.ms", "10"));

  SourceRun(Object files, String... settings) {
    props.put("files", files.toString());
    for (String setting : settings) {
      props.put(setting.split("=", 2)[0], setting.split("=", 2)[1]);
    }
  }

  /** Starts as if the worker had committed the offsets of these records. */
  SourceRun startAfter(List<SourceRecord> committed) {
    committed.forEach(this::commit);
    task.initialize(this);
    task.start(props);
    return this;
  }

  SourceRun start() {
    return startAfter(List.of());
  }

  void pollUntil(Callable<Boolean> condition) {
    await()
        .atMost(Duration.ofMinutes(1))
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(1))
        .until(
            () -> {
              List<SourceRecord> polled = task.poll();
              if (polled != null) {
                for (SourceRecord original : polled) {
                  SourceRecord copy = SampleRecords.copyOf(original);
                  records.add(copy);
                  originals.put(copy, original);
                  if (acknowledging) {
                    acknowledge(copy);
                  }
                }
              }
              return condition.call();
            });
  }

  SourceRun finish() {
    pollUntil(() -> metric("finished") == 1);
    return this;
  }

  void acknowledge(SourceRecord record) {
    task.commitRecord(originals.get(record), ACKNOWLEDGED);
    commit(record);
  }

  void drop(SourceRecord record) {
    task.commitRecord(originals.get(record), null);
  }

  long metric(String name) {
    return Metrics.read("file-source", TaskIdentity.of(props).name(), name);
  }

  List<Quad> quads() {
    return quads(records);
  }

  static List<Quad> quads(List<SourceRecord> records) {
    return records.stream().flatMap(record -> RdfValues.toBatch(record).quads().stream()).toList();
  }

  private void commit(SourceRecord record) {
    offsets.put(record.sourcePartition(), new HashMap<>(record.sourceOffset()));
  }

  @Override
  public void close() {
    task.stop();
  }

  @Override
  public Map<String, String> configs() {
    return props;
  }

  @Override
  public OffsetStorageReader offsetStorageReader() {
    return this;
  }

  @Override
  public PluginMetrics pluginMetrics() {
    throw new UnsupportedOperationException();
  }

  @Override
  public <T> Map<String, Object> offset(Map<String, T> partition) {
    return offsets.get(partition);
  }

  @Override
  public <T> Map<Map<String, T>, Map<String, Object>> offsets(Collection<Map<String, T>> wanted) {
    Map<Map<String, T>, Map<String, Object>> found = new HashMap<>();
    wanted.forEach(partition -> found.put(partition, offset(partition)));
    return found;
  }
}
