package io.github.jellykafka.connect.source;

import io.github.jellykafka.connect.PluginVersion;
import io.github.jellykafka.connect.WorkerRules;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.source.SourceTask;
import org.jspecify.annotations.Nullable;

/**
 * A source task that gives each of its records exactly one {@link Fate}, on any kind of worker.
 *
 * <p>A worker reports a filtered record and a lost one in the same way. {@link WorkerRules} refuses
 * the settings under which both can happen, so here the settings say which it was.
 *
 * <p>An exactly-once worker reports dropped records only with its next transaction, and starts none
 * while it has nothing to write. It does call {@link #commit} between polls, on the polling thread,
 * which no other worker does. A record that it had taken in hand by then, and has still not
 * reported, was dropped.
 */
public abstract class FollowingTask extends SourceTask {
  private static final long FULL_WAIT_MS = 5;

  /**
   * A producer bounds the bytes that wait for the broker, but not the records, and the worker keeps
   * far more of a small record than its bytes. A task's may take an eighth of the heap.
   */
  private final long maxUnsettled;

  /** Each with the number of the poll that returned it. */
  private final Map<SourceRecord, Long> unsettled = new ConcurrentHashMap<>();

  private volatile Fate whenDropped = Fate.LOST;
  private volatile @Nullable Thread pollingThread;
  private List<FollowedRecord> lastPolled = List.of();
  private long polls;
  private long pollsAtLastCommit;

  protected FollowingTask() {
    this(Runtime.getRuntime().maxMemory() / 8 / Piece.RECORD_BYTES);
  }

  FollowingTask(long maxUnsettled) {
    this.maxUnsettled = maxUnsettled;
  }

  /** Starts the task. */
  protected abstract void open(Map<String, String> settings);

  /** The next records, after a short wait if there are none. */
  protected abstract List<FollowedRecord> next() throws InterruptedException;

  /** Called for each record that Kafka has. */
  protected void stored(FollowedRecord record) {}

  @Override
  public final String version() {
    return PluginVersion.get();
  }

  @Override
  public final void start(Map<String, String> settings) {
    whenDropped = WorkerRules.hasTransforms(settings) ? Fate.FILTERED : Fate.LOST;
    open(settings);
  }

  @Override
  public final @Nullable List<SourceRecord> poll() throws InterruptedException {
    pollingThread = Thread.currentThread();
    // A worker polls again only when it has converted or dropped all that it was given.
    lastPolled.forEach(FollowedRecord::release);
    settleUnreported();
    List<FollowedRecord> records = hasRoom() ? next() : List.of();
    lastPolled = records;
    polls++;
    records.forEach(record -> unsettled.put(record, polls));
    return records.isEmpty() ? null : List.copyOf(records);
  }

  @Override
  public final void commitRecord(SourceRecord record, @Nullable RecordMetadata metadata) {
    if (unsettled.remove(record) == null) {
      return;
    }
    if (metadata != null) {
      stored((FollowedRecord) record);
    }
    ((FollowedRecord) record).settle(metadata == null ? whenDropped : Fate.STORED);
  }

  @Override
  public final void commit() {
    if (Thread.currentThread().equals(pollingThread)) {
      pollsAtLastCommit = polls;
    }
  }

  /** Waits a moment if there is none, so that the worker does not spin. */
  private boolean hasRoom() throws InterruptedException {
    if (unsettled.size() >= maxUnsettled) {
      Thread.sleep(FULL_WAIT_MS);
    }
    return unsettled.size() < maxUnsettled;
  }

  /** The last poll before the commit is left out: a paused worker may have sent only part of it. */
  private void settleUnreported() {
    if (pollsAtLastCommit == 0) {
      return;
    }
    unsettled.forEach(
        (record, poll) -> {
          if (poll < pollsAtLastCommit) {
            commitRecord(record, null);
          }
        });
    pollsAtLastCommit = 0;
  }
}
