package io.github.jellykafka.console;

import io.github.jellykafka.codec.FrameDecoder;
import io.github.jellykafka.codec.JellyException;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.records.Frames;
import io.github.jellykafka.codec.internal.terms.BlankNodes;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Follows, in one partition, another library's Jelly stream that runs across records.
 *
 * <p>Such a frame decodes without an error against the wrong tables, and gives other IRIs. So it is
 * decoded only while the offsets prove that the partition is a single stream with nothing missing,
 * or if the user vouches for that.
 */
final class ForeignStream {
  private final boolean vouched;
  private final String scope = BlankNodes.freshScope();
  private long nextOffset;
  private @Nullable String doubt;

  /** The latest record with options. It is decoded here only if a later one continues it. */
  private @Nullable ConsumerRecord<byte[], byte[]> opener;

  private @Nullable FrameDecoder decoder;

  ForeignStream(boolean vouched) {
    this.vouched = vouched;
  }

  /** Takes note of every record of the partition, of whatever kind. */
  void pass(long offset) {
    if (offset != nextOffset && doubt == null) {
      doubt = "the record at offset " + nextOffset + " is gone, or was part of a transaction";
    }
    nextOffset = offset + 1;
  }

  /** Takes note of a Jelly record that has decoded alone to this batch. */
  void standalone(ConsumerRecord<byte[], byte[]> record, RdfBatch batch) {
    if (batch.size() == 0 && !hasOptions(record.value())) {
      return;
    }
    if (opener != null && doubt == null) {
      doubt = "a second stream starts at offset " + record.offset() + ", so writers may alternate";
    }
    opener = record;
    decoder = null;
  }

  /** Takes note of a record that could not be read, and so may have held entries. */
  void broken() {
    opener = null;
    decoder = null;
    doubt = "an earlier record could not be read";
  }

  /** Decodes a record that has no options of its own. */
  RdfBatch continueWith(ConsumerRecord<byte[], byte[]> record) {
    ConsumerRecord<byte[], byte[]> first = opener;
    if (first == null) {
      throw new JellyException(
          "The record has no Jelly options, and no readable stream leads up to it. It is damaged,"
              + " or the start of its stream is gone.");
    }
    if (doubt != null && !vouched) {
      throw new JellyException(
          "The record continues another library's Jelly stream, but "
              + doubt
              + ". Decoding it could give wrong IRIs. If the partition had one writer at a time and"
              + " has lost no record, use `jelly-kafka consume --one-writer`.");
    }
    FrameDecoder current = decoder;
    if (current == null) {
      current = new FrameDecoder(scope);
      decoder = current;
      Frames.of(first.value()).forEach(current::decode);
    }
    List<RdfBatch> frames = Frames.of(record.value()).stream().map(current::decode).toList();
    // The labels of the whole stream are named after its first record, as that record's were.
    return RdfBatch.concat(frames)
        .withLocalScope(scope)
        .anchoredAt(first.topic(), first.partition(), first.offset());
  }

  private static boolean hasOptions(byte[] record) {
    FrameDecoder probe = new FrameDecoder("");
    Frames.of(record).forEach(probe::decode);
    return probe.options() != null;
  }
}
