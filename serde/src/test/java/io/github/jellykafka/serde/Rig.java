package io.github.jellykafka.serde;

import static java.util.stream.Collectors.toMap;

import io.github.jellykafka.codec.internal.frames.StreamDecoder;
import io.github.jellykafka.codec.internal.tables.SharedTables;
import io.github.jellykafka.codec.internal.tables.TableReference;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.common.KafkaException;

/** A table store and a clock that a test controls. */
final class Rig extends Clock implements TableStore {
  final Map<Long, byte[]> stored = new ConcurrentHashMap<>();
  final AtomicInteger fetches = new AtomicInteger();
  final Queue<Runnable> waiting = new ArrayDeque<>();
  final Queue<Runnable> scheduled = new ArrayDeque<>();
  String policy = "compact";
  volatile boolean down;
  long millis = 1_000_000;
  boolean slow;
  int recordBytes = 1 << 20;
  private int deletions;
  private long end;

  JellySerializer writer() {
    return writer(Map.of());
  }

  JellySerializer writer(Map<String, ?> settings) {
    JellySerializer serializer = new JellySerializer();
    serializer.use(new JellyConfig(settings), this, this);
    return serializer;
  }

  JellyDeserializer reader() {
    JellyDeserializer deserializer = new JellyDeserializer();
    deserializer.use(this, Duration.ZERO);
    return deserializer;
  }

  void deleteTopic() {
    stored.clear();
    deletions++;
    end = 0;
  }

  /** Lets each writer make the check that it has scheduled. */
  void runChecks() {
    for (int due = scheduled.size(); due > 0; due--) {
      scheduled.remove().run();
    }
  }

  /** Lets the stores that were held back go through. */
  void acknowledge() {
    while (!waiting.isEmpty()) {
      waiting.remove().run();
    }
  }

  @Override
  public String name() {
    return "rig";
  }

  @Override
  public Log open(String dataTopic) {
    requireUp();
    return new Log("log " + deletions, 0, end, policy, recordBytes);
  }

  @Override
  public void compact() {
    throw new KafkaException("not authorized");
  }

  @Override
  public Map<Long, Long> append(Map<Long, byte[]> sets) {
    stored.putAll(sets);
    return sets.keySet().stream().collect(toMap(hash -> hash, hash -> end++));
  }

  @Override
  public long locate(TableReference reference) {
    return stored.containsKey(reference.hash()) ? reference.offset() : -1;
  }

  @Override
  public void schedule(Duration delay, Runnable task) {
    scheduled.add(task);
  }

  @Override
  public SharedTables find(TableReference reference, Duration timeout) {
    requireUp();
    fetches.incrementAndGet();
    byte[] frame = stored.get(reference.hash());
    return frame == null ? null : StreamDecoder.readTables(frame);
  }

  @Override
  public Executor newExecutor() {
    return task -> {
      if (slow) {
        waiting.add(task);
      } else {
        task.run();
      }
    };
  }

  @Override
  public Instant instant() {
    return Instant.ofEpochMilli(millis);
  }

  @Override
  public ZoneId getZone() {
    return ZoneOffset.UTC;
  }

  @Override
  public Clock withZone(ZoneId zone) {
    return this;
  }

  private void requireUp() {
    if (down) {
      throw new KafkaException("the store is down");
    }
  }
}
