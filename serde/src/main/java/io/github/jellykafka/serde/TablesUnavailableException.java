package io.github.jellykafka.serde;

import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/**
 * A record's shared tables cannot be had. The record is sound: read it again once they are back,
 * and never skip it.
 */
public final class TablesUnavailableException extends KafkaException {
  private static final long serialVersionUID = 1L;

  public TablesUnavailableException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
