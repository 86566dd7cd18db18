package io.github.jellykafka.serde;

import io.github.jellykafka.codec.internal.tables.SharedTables;
import io.github.jellykafka.codec.internal.tables.TableReference;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Executor;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/** Where shared tables are durable. Calls may block, and throw with the cause when they fail. */
interface TableStore {
  /**
   * The tables topic as it is now.
   *
   * @param id differs after the topic was deleted and created again
   * @param start the first offset that it still has
   * @param end the offset after its last record
   * @param policy its {@code cleanup.policy}
   * @param recordBytes the largest record that the data topic takes
   */
  record Log(String id, long start, long end, String policy, int recordBytes) {
    boolean isCompacted() {
      return policy.equals(TopicConfig.CLEANUP_POLICY_COMPACT);
    }
  }

  /** The tables topic, for messages. */
  String name();

  /**
   * Looks at the topic. If it is missing, it is created to be as durable as the data topic.
   *
   * @throws UnknownTopicOrPartitionException if it is missing and cannot be created
   */
  Log open(String dataTopic);

  /** Sets the topic's policy to {@code compact}. */
  void compact();

  /** Stores the bytes of sets under their hashes, and returns the offset for each hash. */
  Map<Long, Long> append(Map<Long, byte[]> sets);

  /** The offset that a set has now, or -1 if it is gone or the writer may not look. */
  long locate(TableReference reference);

  /** The tables with the reference's hash, or null if the store does not hold them. */
  @Nullable SharedTables find(TableReference reference, Duration timeout);

  /** What a writer makes these calls on, so that sending never waits for them. */
  Executor newExecutor();

  /** Runs a short task after a delay. */
  void schedule(Duration delay, Runnable task);
}
