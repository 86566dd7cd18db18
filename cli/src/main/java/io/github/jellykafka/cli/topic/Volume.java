package io.github.jellykafka.cli.topic;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.console.TopicDecoder;
import io.github.jellykafka.rdf.RdfException;
import io.github.jellykafka.rdf.RdfOutput;
import io.github.jellykafka.rdf.RdfSyntax;
import java.io.IOException;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** How much a stretch of a topic holds, measured by reading it back. */
public final class Volume {
  private long records;
  private long statements;
  private long bytes;
  private long nquadsBytes;
  private boolean fitsNquads = true;

  private Volume() {}

  /** Measures from these offsets to the end. */
  public static Volume of(Topic topic, Map<TopicPartition, Long> from) throws IOException {
    Volume volume = new Volume();
    try (TopicDecoder decoder = new TopicDecoder(topic.connection().settings(), false);
        TopicScan scan = new TopicScan(topic.connection(), topic.partitions())) {
      scan.seek(from);
      scan.readToEnd(record -> volume.add(record, decoder.decode(record)));
    }
    return volume;
  }

  public long records() {
    return records;
  }

  public long statements() {
    return statements;
  }

  /** The size of the records' values, before the producer compresses them. */
  public long bytes() {
    return bytes;
  }

  /** The size of the same statements in N-Quads, or 0 if N-Quads cannot hold them. */
  public long nquadsBytes() {
    return fitsNquads ? nquadsBytes : 0;
  }

  private void add(ConsumerRecord<byte[], byte[]> record, @Nullable RdfBatch batch) {
    records++;
    if (batch != null) {
      statements += batch.size();
      bytes += record.value().length;
      try {
        nquadsBytes += RdfOutput.toBytes(RdfSyntax.NQUADS, batch).length;
      } catch (RdfException generalized) {
        fitsNquads = false;
      }
    }
  }
}
