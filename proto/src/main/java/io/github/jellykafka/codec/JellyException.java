package io.github.jellykafka.codec;

/** Bytes that are not valid Jelly, or RDF that Jelly cannot hold. The message names the place. */
public class JellyException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public JellyException(String message) {
    super(message);
  }

  public JellyException(String message, Throwable cause) {
    super(message, cause);
  }
}
