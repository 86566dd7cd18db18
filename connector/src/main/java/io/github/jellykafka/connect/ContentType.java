package io.github.jellykafka.connect;

import java.util.Locale;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.jspecify.annotations.Nullable;

/** A record's Content-Type header. As in HTTP, the case of its name does not matter. */
final class ContentType {
  private static final String NAME = "Content-Type";

  private ContentType() {}

  /** The last media type among a Connect record's headers, without parameters. */
  static @Nullable String of(ConnectRecord<?> record) {
    Object value = null;
    for (var header : record.headers()) {
      if (NAME.equalsIgnoreCase(header.key())) {
        value = header.value();
      }
    }
    return mediaType(value);
  }

  /** The last media type among a Kafka record's headers, without parameters. */
  static @Nullable String of(@Nullable Headers headers) {
    Object value = null;
    if (headers != null) {
      for (Header header : headers) {
        if (NAME.equalsIgnoreCase(header.key())) {
          value = header.value();
        }
      }
    }
    return mediaType(value);
  }

  static void remove(Headers headers) {
    for (Header header : headers.toArray()) {
      if (NAME.equalsIgnoreCase(header.key())) {
        headers.remove(header.key());
      }
    }
  }

  static boolean isPatch(@Nullable String mediaType) {
    return "application/rdf-patch".equals(mediaType) || "text/rdf-patch".equals(mediaType);
  }

  private static @Nullable String mediaType(@Nullable Object header) {
    String text = RdfValues.asText(header);
    return text == null ? null : text.split(";", 2)[0].strip().toLowerCase(Locale.ROOT);
  }
}
