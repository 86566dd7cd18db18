package io.github.jellykafka.codec;

/** A term that rows can hold but columns cannot. */
final class NotColumnar extends JellyException {
  private static final long serialVersionUID = 1L;

  NotColumnar(String message) {
    super(message);
  }
}
