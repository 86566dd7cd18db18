package io.github.jellykafka.connect.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.connect.RdfValues;
import io.github.jellykafka.connect.RecordPieces;
import io.github.jellykafka.serde.JellySerializer;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * The content of one record, as a {@link RecordCutter} makes it.
 *
 * @param source the file, endpoint or client that the statements come from
 * @param continues whether it adds to an earlier record, and so must not replace its key's graph
 * @param valueRoom the bytes that are left for the value, beside the key and the headers
 */
public record Piece(
    RdfBatch batch,
    @Nullable String key,
    @Nullable String source,
    boolean continues,
    int valueRoom) {
  /** What a record takes beside its statements: its headers, its offsets and who follows it. */
  static final int RECORD_BYTES = 1024;

  /**
   * A record that changes nothing, and is sent only for the offset that goes with it. Its key is
   * its own, so that compaction never takes it for a newer version of a record with statements.
   */
  public static Piece endOf(String source) {
    return new Piece(RdfBatch.of(List.of()), source + "#end", source, true, 0);
  }

  /** About the bytes of heap that it keeps alive as a record. */
  public long weight() {
    return RECORD_BYTES + batch.byteSize();
  }

  /** The record for a plain producer. */
  public ProducerRecord<byte[], byte[]> toProducerRecord(String topic, JellySerializer serializer) {
    ProducerRecord<byte[], byte[]> record =
        new ProducerRecord<>(
            topic,
            key == null ? null : key.getBytes(UTF_8),
            serializer.serializeWithin(valueRoom, topic, null, batch));
    addHeaders((name, value) -> record.headers().add(name, value.getBytes(UTF_8)));
    return record;
  }

  void addHeaders(BiConsumer<String, String> headers) {
    if (source != null) {
      headers.accept(RdfValues.SOURCE_HEADER, source);
    }
    if (continues) {
      headers.accept(RecordPieces.CONTINUES_HEADER, "true");
    }
  }
}
