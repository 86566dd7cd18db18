package io.github.jellykafka.connect.sparql;

import io.github.jellykafka.connect.RdfValues;
import io.github.jellykafka.connect.SampleRecords;
import io.github.jellykafka.connect.sparql.source.SparqlSourceTask;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.jena.sparql.core.Quad;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.source.SourceTaskContext;
import org.apache.kafka.connect.storage.OffsetStorageReader;

/** Drives a source task as a worker does. */
final class Source implements AutoCloseable {
  final List<SourceRecord> records = new ArrayList<>();
  private final IdentityHashMap<SourceRecord, SourceRecord> originals = new IdentityHashMap<>();
  private final SparqlSourceTask task = new SparqlSourceTask();

  Source(Map<String, ?> storedOffset, String url, String... pairs) {
    Map<String, String> settings = Harness.settings(pairs);
    settings.put("topic", "t");
    settings.put("sparql.query.url", url);
    OffsetStorageReader offsets = Harness.stub(OffsetStorageReader.class, method -> storedOffset);
    task.initialize(Harness.stub(SourceTaskContext.class, method -> offsets));
    task.start(settings);
  }

  /** One whole reading by a new task. */
  static Source read(String url, String... pairs) {
    try (Source source = new Source(null, url, pairs)) {
      return source.next();
    }
  }

  /** Keeps only the records up to the next one that moves the offset. */
  Source next() {
    records.clear();
    Harness.await().until(() -> poll() && endsReading());
    return this;
  }

  boolean poll() throws InterruptedException {
    List<SourceRecord> polled = task.poll();
    if (polled == null) {
      return false;
    }
    for (SourceRecord original : polled) {
      records.add(SampleRecords.copyOf(original));
      originals.put(records.get(records.size() - 1), original);
    }
    return true;
  }

  /** Answers as a worker does for a record that it failed to send. */
  void drop(SourceRecord record) {
    task.commitRecord(originals.get(record), null);
  }

  private boolean endsReading() {
    return Boolean.TRUE.equals(offset().get("complete"))
        && offset().get("statements").equals((long) quads().size());
  }

  Map<String, ?> offset() {
    return records.get(records.size() - 1).sourceOffset();
  }

  List<Quad> quads() {
    return records.stream().flatMap(record -> RdfValues.toBatch(record).quads().stream()).toList();
  }

  @Override
  public void close() {
    task.stop();
  }
}
