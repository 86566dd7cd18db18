package io.github.jellykafka.connect;

import java.util.Locale;
import org.apache.kafka.connect.header.Header;
import org.apache.kafka.connect.header.Headers;
import org.jspecify.annotations.Nullable;

/** A record's Content-Type header. As in HTTP, the case of its name does not matter. */
final class ContentType {
  private static final String NAME = "Content-Type";
  private static final String PATCH = "application/rdf-patch";

  private ContentType() {}

  /** The last media type among a Connect record's headers, without parameters. */
  static @Nullable String of(Headers headers) {
    Object value = null;
    for (Header header : headers) {
      if (NAME.equalsIgnoreCase(header.key())) {
        value = header.value();
      }
    }
    return mediaType(value);
  }

  static boolean isPatch(@Nullable String mediaType) {
    return PATCH.equals(mediaType);
  }

  private static @Nullable String mediaType(@Nullable Object header) {
    String text = RdfValues.textOf(header);
    return text == null ? null : text.split(";", 2)[0].strip().toLowerCase(Locale.ROOT);
  }
}
