package io.github.jellykafka.functions;

import io.github.jellykafka.codec.RdfBatch;

/** A record does not conform to the shapes. The message lists what is wrong with it. */
public final class ShapeViolationException extends FunctionException {
  private static final long serialVersionUID = 1L;

  private final transient RdfBatch report;

  ShapeViolationException(String message, RdfBatch report) {
    super(message);
    this.report = report;
  }

  /** The whole SHACL validation report. */
  public RdfBatch report() {
    return report;
  }
}
