package io.github.jellykafka.functions;

/**
 * A function cannot handle one record; it can still handle others. A function that is set up
 * wrongly throws {@link IllegalArgumentException} when it is made.
 */
public class FunctionException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public FunctionException(String message) {
    super(message);
  }

  public FunctionException(String message, Throwable cause) {
    super(message, cause);
  }
}
