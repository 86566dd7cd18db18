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
  }

  /** The offset to read from again if this writer were lost; empty if all that it took is safe. */
  OptionalLong firstUnpublished() {
    return firstUnpublished;
  }

  boolean isFenced() {
    return store.isFenced();
  }

  void write(SinkRecord record, long now) throws IOException {
    if (record.originalKafkaOffset() < nextOffset) {
      skipRepeat(record);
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

  /** When the open file must be published even if it is not full. */
  long dueAt() {
    return file == null ? RollPolicy.NO_LIMIT : policy.dueAt(firstRecordAt, lastRecordAt);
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
      store.publish(new SinkPosition(nextOffset, maxTimestamp, fileName()));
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
  }

  @Override
  public void refused(SinkRecord record, RuntimeException cause) {
    badRecords.accept(record, cause);
    metrics.recordsRefused.increment();
  }

  /** A record newer than all that were written is no repeat, whatever its offset says. */
  private void skipRepeat(SinkRecord record) {
    if (record.timestamp() != null && record.timestamp() > maxTimestamp) {
      throw new ConnectException(
          "The files in %s already hold %s up to offset %d, but the record at offset %d is newer than all of those: the topic was probably created anew. Use another directory, or move the files away and reset the connector's offsets"
              .formatted(
                  FileNames.display(config.directory()),
                  partition,
                  nextOffset - 1,
                  record.originalKafkaOffset()));
    }
    metrics.recordsRepeated.increment();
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
