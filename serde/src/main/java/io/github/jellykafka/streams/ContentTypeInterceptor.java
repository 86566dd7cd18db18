package io.github.jellykafka.streams;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.codec.internal.records.RecordInfo;
import java.util.Locale;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerInterceptor;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * Takes a {@code Content-Type} that names another format off a Jelly record. Streams copies an
 * input's headers to its outputs, so the header outlives the text that it described.
 *
 * <p>A serializer cannot do this: it gets headers that the topology's other branches share.
 */
public final class ContentTypeInterceptor implements ProducerInterceptor<Object, Object> {
  private static final String NAME = "Content-Type";
  private static final String JELLY = "application/x-jelly-rdf";

  @Override
  public ProducerRecord<Object, Object> onSend(ProducerRecord<Object, Object> record) {
    for (Header header : record.headers().toArray()) {
      if (NAME.equalsIgnoreCase(header.key())
          && !namesJelly(header.value())
          && record.value() instanceof byte[] value
          && RecordInfo.isJelly(value)) {
        record.headers().remove(header.key());
      }
    }
    return record;
  }

  @Override
  public void onAcknowledgement(@Nullable RecordMetadata metadata, @Nullable Exception failure) {}

  @Override
  public void configure(Map<String, ?> settings) {}

  @Override
  public void close() {}

  private static boolean namesJelly(byte @Nullable [] mediaType) {
    return mediaType != null
        && new String(mediaType, UTF_8).strip().toLowerCase(Locale.ROOT).startsWith(JELLY);
  }
}
