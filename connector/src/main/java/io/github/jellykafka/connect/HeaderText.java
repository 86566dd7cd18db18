package io.github.jellykafka.connect;

import io.github.jellykafka.connect.StatementView.Inbound;
import java.util.Objects;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Values;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.header.Header;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/** A record's headers as their writer spelt them. */
public final class HeaderText {
  private HeaderText() {}

  /** The last header of this name as text, whichever header converter made it. */
  public static @Nullable String of(ConnectRecord<?> record, String name) {
    Header header = record.headers().lastWithName(name);
    if (header == null) {
      return null;
    }
    String inTopic = unparsed(record, header);
    return inTopic != null ? inTopic : RdfValues.asText(header.value());
  }

  /**
   * The same, for a use in which each character counts.
   *
   * @throws DataException if the header's spelling is lost
   */
  public static @Nullable String exactly(ConnectRecord<?> record, String name) {
    if (mayBeRespelt(record, name)) {
      throw new DataException(
          "The header converter has parsed the header "
              + name
              + ", so its text is not known. Set header.converter=org.apache.kafka.connect.storage.StringConverter");
    }
    return of(record, name);
  }

  /**
   * Whether {@link #of} may differ from what the topic holds. The default header converter makes
   * the number 7 of 007, and only our value converter keeps the text as well.
   */
  public static boolean mayBeRespelt(ConnectRecord<?> record, String name) {
    Header header = record.headers().lastWithName(name);
    return record instanceof SinkRecord
        && header != null
        && isParsed(header)
        && unparsed(record, header) == null;
  }

  /**
   * The text that a parsed header was made of, if that is known and no transform has changed it.
   */
  private static @Nullable String unparsed(ConnectRecord<?> record, Header header) {
    Headers inTopic = isParsed(header) ? inTopic(record) : null;
    var original = inTopic == null ? null : inTopic.lastHeader(header.key());
    String text = original == null ? null : RdfValues.asText(original.value());
    return text != null && Objects.equals(header.value(), Values.parseString(text).value())
        ? text
        : null;
  }

  private static boolean isParsed(Header header) {
    Object value = header.value();
    return value != null && !(value instanceof String || value instanceof byte[]);
  }

  static @Nullable Headers inTopic(ConnectRecord<?> record) {
    Inbound inbound = StatementView.inbound(record.value());
    return inbound == null ? null : inbound.headers();
  }
}
