package io.github.jellykafka.codec;

/** Tells an encoder to end its frame or empty its tables. Never leaves the codec. */
final class FrameFull extends RuntimeException {
  private static final long serialVersionUID = 1L;

  FrameFull(String what) {
    super(what, null, false, false);
  }
}
