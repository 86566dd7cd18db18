package io.github.jellykafka.serde;

import io.github.jellykafka.codec.internal.frames.StreamDecoder;
import io.github.jellykafka.codec.internal.tables.SharedTables;
import io.github.jellykafka.codec.internal.tables.TableReference;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.apache.kafka.common.config.TopicConfig;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Tables that last as long as the JVM, for tests that have no broker. */
final class MemoryTableStore implements TableStore {
  /** Static, because a test's writers and readers share nothing but their settings. */
  private static final Map<String, MemoryTableStore> STORES = new ConcurrentHashMap<>();

  private final String name;
  private final Map<Long, byte[]> tables = new ConcurrentHashMap<>();

  private MemoryTableStore(String name) {
    this.name = name;
    LoggerFactory.getLogger(MemoryTableStore.class)
        .info("Shared tables in {} end with this JVM; that is for tests only", name);
  }

  static MemoryTableStore named(String name) {
    return STORES.computeIfAbsent(name, MemoryTableStore::new);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Log open(String dataTopic) {
    return new Log(name, 0, Long.MAX_VALUE, TopicConfig.CLEANUP_POLICY_COMPACT, Integer.MAX_VALUE);
  }

  @Override
  public void compact() {}

  @Override
  public Map<Long, Long> append(Map<Long, byte[]> sets) {
    Map<Long, Long> offsets = new HashMap<>();
    sets.keySet().forEach(hash -> offsets.put(hash, (long) tables.size()));
    tables.putAll(sets);
    return offsets;
  }

  @Override
  public long locate(TableReference reference) {
    return reference.offset();
  }

  @Override
  public @Nullable SharedTables find(TableReference reference, Duration timeout) {
    byte[] frame = tables.get(reference.hash());
    return frame == null ? null : StreamDecoder.readTables(frame);
  }

  @Override
  public Executor newExecutor() {
    return Runnable::run;
  }

  /** Nothing is ever lost here, so there is nothing to check later. */
  @Override
  public void schedule(Duration delay, Runnable task) {}
}
