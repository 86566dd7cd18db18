package io.github.jellykafka.codec.internal.rows;

import io.github.jellykafka.codec.JellyException;

/** A term that rows can hold but columns cannot. */
public final class NotColumnar extends JellyException {
  private static final long serialVersionUID = 1L;

  public NotColumnar(String message) {
    super(message);
  }
}
