package io.github.jellykafka.serde;

import static java.util.Objects.requireNonNull;

import io.github.jellykafka.codec.internal.tables.SharedTables;
import io.github.jellykafka.codec.internal.tables.TableReference;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps all of a writer's sets in the tables topic. It mends what it can, and reports as an error
 * whatever puts written records at risk. Calls block. Thread-safe.
 */
final class TablesHealer {
  private static final Logger LOG = LoggerFactory.getLogger(TablesHealer.class);

  /** A risk that lasts is logged again after this long. */
  private static final long REMINDER_MILLIS = 300_000;

  private final TableStore store;
  private final Clock clock;
  private final StoredSets sets = new StoredSets();
  private final Map<String, Long> nextReminders = new HashMap<>();

  TablesHealer(TableStore store, Clock clock) {
    this.store = store;
    this.clock = clock;
  }

  /** Makes sure that the tables are stored, in a topic that will keep them. */
  synchronized TableKeeper.Receipt store(SharedTables tables, String dataTopic) {
    TableStore.Log log = heal(dataTopic);
    long hash = tables.hash();
    byte[] bytes = tables.toBytes();
    OptionalLong earlier = sets.offsetOf(hash);
    long offset =
        earlier.isEmpty() ? -1 : store.locate(new TableReference(hash, earlier.getAsLong()));
    if (offset < 0) {
      append(Map.of(hash, bytes), log);
    } else {
      sets.put(hash, bytes, log, offset);
    }
    return new TableKeeper.Receipt(sets.offsetOf(hash).orElseThrow(), log.recordBytes());
  }

  /** Mends the topic, and throws if it is still unfit for new tables. */
  synchronized TableStore.Log heal(String dataTopic) {
    TableStore.Log log = open(dataTopic);
    boolean compacted = log.isCompacted() || mendPolicy(log);
    // Even a topic that will lose them again keeps records readable for now.
    Map<Long, byte[]> lost = sets.missingFrom(log);
    if (!lost.isEmpty()) {
      reportRisk(
          "The tables topic {} was deleted or has lost records. This writer is storing {} of its"
              + " own sets again. Records that need sets of writers that have stopped cannot be"
              + " read until you restore the topic from a copy",
          lost.size());
      append(lost, log);
      SerdeMetrics.REPAIRS.add(lost.size());
    }
    if (!compacted) {
      throw new KafkaException(
          "its cleanup.policy is '%s', which would delete tables; set it to 'compact'"
              .formatted(log.policy()));
    }
    return log;
  }

  private TableStore.Log open(String dataTopic) {
    try {
      return store.open(dataTopic);
    } catch (UnknownTopicOrPartitionException gone) {
      if (!sets.isEmpty()) {
        reportRisk(
            "The tables topic {} is gone, and records that were written with shared tables cannot"
                + " be read: {}. Keep this writer running, and create the topic with"
                + " cleanup.policy=compact. The writer will then store its own sets again",
            gone.getMessage());
      }
      throw gone;
    }
  }

  /** Only a topic that this writer has used is changed: another could hold someone's data. */
  private boolean mendPolicy(TableStore.Log log) {
    String obstacle = "this writer has never used the topic, and so leaves it alone";
    if (!sets.isEmpty()) {
      try {
        store.compact();
        SerdeMetrics.REPAIRS.increment();
        LOG.warn(
            "The tables topic {} had cleanup.policy={}, which would make written records"
                + " unreadable. This writer has set it back to 'compact'",
            store.name(),
            log.policy());
        return true;
      } catch (KafkaException e) {
        obstacle = "this writer failed to change it: " + e.getMessage();
      }
    }
    if (log.end() > 0 || !sets.isEmpty()) {
      reportRisk(
          "Retention deletes the tables in the topic {}, and records that were written with them"
              + " become unreadable. Set its cleanup.policy to 'compact' now. {}",
          "It is '" + log.policy() + "', and " + obstacle);
    }
    return false;
  }

  private void append(Map<Long, byte[]> tables, TableStore.Log log) {
    Map<Long, Long> offsets = store.append(tables);
    tables.forEach((hash, bytes) -> sets.put(hash, bytes, log, requireNonNull(offsets.get(hash))));
  }

  private void reportRisk(String message, @Nullable Object detail) {
    long now = clock.millis();
    if (now >= nextReminders.getOrDefault(message, now)) {
      nextReminders.put(message, now + REMINDER_MILLIS);
      LOG.error(message, store.name(), detail);
    }
    SerdeMetrics.RISKS.increment();
  }
}
