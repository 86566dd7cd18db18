package io.github.jellykafka.connect.file;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.connect.RdfValues;
import java.io.IOException;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.function.BiConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes one partition's records into one file after another. */
final class PartitionWriter implements StagedFile.Outcome {
  private static final Logger LOG = LoggerFactory.getLogger(PartitionWriter.class);

  private final TopicPartition partition;
  private final FileSinkConfig config;
  private final RollPolicy policy;
  private final PartitionStore store;
  private final BiConsumer<SinkRecord, RuntimeException> badRecords;
  private final SinkMetrics metrics;
  private @Nullable StagedFile file;
  private OptionalLong firstUnpublished = OptionalLong.empty();
  private long nextOffset;
  private long maxTimestamp;

  /** Of every record with a value; and the same, as of the last one that went into a file. */
  private Trail trail;

  private Trail trailWritten;
  private @Nullable Replay replay;
  private long firstRecordAt;
  private long lastRecordAt;

  /** {@code badRecords} either sees to it that a record is not lost, or throws. */
  PartitionWriter(
      TopicPartition partition,
      FileSinkConfig config,
      BiConsumer<SinkRecord, RuntimeException> badRecords,
      SinkMetrics metrics)
      throws IOException {
    this.partition = partition;
    this.config = config;
    this.policy = config.roll();
    this.store = PartitionStore.take(config, partition);
    this.badRecords = badRecords;
    this.metrics = metrics;
    this.nextOffset = store.position().nextOffset();
    this.maxTimestamp = store.position().maxTimestamp();
    this.trail = store.position().trail();
    this.trailWritten = trail;
  }

  /** The offset to read from again if this writer were lost; empty if all that it took is safe. */
  OptionalLong firstUnpublished() {
    return replay == null
        ? firstUnpublished
        : OptionalLong.of(Math.min(replay.start(), firstUnpublished.orElse(Long.MAX_VALUE)));
  }

  boolean isFenced() {
    return store.isFenced();
  }

  void write(SinkRecord record, long now) throws IOException {
    if (isRepeat(record, now)) {
      metrics.recordsRepeated.increment();
      return;
    }
    if (record.timestamp() != null) {
      maxTimestamp = Math.max(maxTimestamp, record.timestamp());
    }
    RdfBatch batch;
    try {
      batch = RdfValues.toBatch(record);
    } catch (DataException e) {
      flush();
      refused(record, e);
      return;
    }
    if (batch == null) {
      return;
    }
    if (file == null) {
      firstUnpublished = OptionalLong.of(record.originalKafkaOffset());
      firstRecordAt = now;
      file = new StagedFile(store.stage(fileName()), config, this);
    }
    lastRecordAt = now;
    file.add(record, batch);
    if (file.isFull(policy)) {
      publish();
    }
  }

  /** Settles the fate of every record taken so far, which may not outlive the worker's call. */
  void flush() throws IOException {
    if (file != null) {
      file.flush();
    }
  }

  /** When to call {@link #timeIsUp}, unless records come first. */
  long dueAt() {
    if (replay != null) {
      return replay.deadline();
    }
    return file == null ? RollPolicy.NO_LIMIT : policy.dueAt(firstRecordAt, lastRecordAt);
  }

  /** Publishes the open file though it is not full, or gives up on repeats that have not come. */
  void timeIsUp() throws IOException {
    if (replay != null) {
      throw recreated("the partition seems to end before it");
    }
    publish();
  }

  void publish() throws IOException {
    StagedFile finished = file;
    if (finished == null) {
      return;
    }
    finished.flush();
    finished.complete();
    if (finished.records() == 0) {
      store.unstage(fileName());
    } else {
      store.publish(position(fileName()));
      metrics.published(finished);
      LOG.info("Wrote {}: {} statements", fileName(), finished.statements());
    }
    file = null;
    firstUnpublished = OptionalLong.empty();
  }

  /** Gives the partition up. What is not published is left to be read again. */
  void release() {
    try {
      if (file != null) {
        file.abandon();
      }
    } catch (IOException e) {
      LOG.debug("Cannot close the abandoned file of {}", partition, e);
    }
    store.release();
  }

  @Override
  public void written(SinkRecord record) {
    nextOffset = record.originalKafkaOffset() + 1;
    trail = trail.followedBy(record);
    trailWritten = trail;
  }

  @Override
  public void refused(SinkRecord record, RuntimeException cause) {
    badRecords.accept(record, cause);
    trail = trail.followedBy(record);
    metrics.recordsRefused.increment();
  }

  /** Returns whether the files hold the record already. It throws if they hold another topic. */
  private boolean isRepeat(SinkRecord record, long now) {
    long offset = record.originalKafkaOffset();
    boolean covered = offset < nextOffset;
    if (covered && (replay == null || !replay.isContinuedBy(record))) {
      replay = new Replay(position(store.position().lastFile()), offset);
    }
    if (replay != null) {
      switch (replay.judge(record, now)) {
        case OTHER_RECORDS ->
            throw recreated("the records up to offset " + offset + " differ from those");
        case SAME_RECORDS -> replay = null;
        case UNDECIDED -> {}
      }
    }
    return covered;
  }

  private ConnectException recreated(String sign) {
    ConnectException failure =
        new ConnectException(
            "The files in %s already hold %s up to offset %d, but %s: the topic was probably created anew. Stop the connector, move the files away and delete its offsets. If it is the same topic, set the partition's offset to %d instead"
                .formatted(
                    FileNames.display(config.directory()),
                    partition,
                    nextOffset - 1,
                    sign,
                    nextOffset));
    try {
      store.noteRecreatedTopic();
    } catch (IOException e) {
      failure.addSuppressed(e);
    }
    return failure;
  }

  private SinkPosition position(String lastFile) {
    return new SinkPosition(nextOffset, maxTimestamp, lastFile, trailWritten);
  }

  private String fileName() {
    return String.format(
        Locale.ROOT,
        "%s+%d+%019d.%s%s",
        partition.topic(),
        partition.partition(),
        firstUnpublished.orElseThrow(),
        config.syntax().extension(),
        config.compression().suffix());
  }
}
