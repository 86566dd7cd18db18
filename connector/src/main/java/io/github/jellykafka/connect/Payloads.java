package io.github.jellykafka.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.zip.CRC32C;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.connect.errors.DataException;
import org.jspecify.annotations.Nullable;

/** Connect values that are a string or bytes, the latter of which have two Java types. */
public final class Payloads {
  private Payloads() {}

  /** The bytes of a bytes value, or null for any other. */
  public static byte @Nullable [] bytes(@Nullable Object value) {
    if (value instanceof ByteBuffer buffer) {
      return Utils.toArray(buffer);
    }
    return value instanceof byte[] bytes ? bytes : null;
  }

  /** A CRC-32C, which costs next to nothing beside decoding the same bytes. */
  static long checksum(byte[] bytes) {
    CRC32C crc = new CRC32C();
    crc.update(bytes);
    return crc.getValue();
  }

  /**
   * The text of a string or bytes value, or null for any other.
   *
   * @throws DataException if the bytes are not UTF-8
   */
  public static @Nullable String text(@Nullable Object value) {
    byte[] bytes = bytes(value);
    if (bytes == null) {
      return value instanceof String text ? text : null;
    }
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw new DataException("The value is not valid UTF-8", e);
    }
  }
}
