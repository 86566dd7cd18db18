package io.github.jellykafka.codec.internal.wire;

/** Tells an encoder to end its frame or empty its tables. Never leaves the codec. */
public final class FrameFull extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public FrameFull(String what) {
    super(what, null, false, false);
  }
}
