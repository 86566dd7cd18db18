package io.github.jellykafka.gateway.model;

import java.util.concurrent.CompletionException;
import org.slf4j.LoggerFactory;

/** Why a request or a subscription ends. The message is meant for the client. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Each with its HTTP status, from which the other transports derive theirs. */
  public enum Reason {
    BAD_REQUEST(400),
    UNAUTHORIZED(401),
    FORBIDDEN(403),
    NOT_FOUND(404),
    WRONG_METHOD(405),
    NOT_ACCEPTABLE(406),
    TIMEOUT(408),
    GONE(410),
    TOO_LARGE(413),
    UNSUPPORTED_TYPE(415),
    /** Valid, but the topic or the converter would not take it. */
    UNFIT(422),
    /** Sent on, and then dropped by the worker. */
    LOST(422),
    INTERNAL(500),
    UNAVAILABLE(503);

    private final int status;

    Reason(int status) {
      this.status = status;
    }

    public int status() {
      return status;
    }
  }

  private final Reason reason;

  public Refusal(Reason reason, String message) {
    super(message, null, false, false);
    this.reason = reason;
  }

  /** The refusal behind a failure. Anything else is logged, and hidden from the client. */
  public static Refusal of(Throwable failure) {
    Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
    if (cause instanceof Refusal refusal) {
      return refusal;
    }
    LoggerFactory.getLogger(Refusal.class).error("A client's request failed", failure);
    return new Refusal(Reason.INTERNAL, "The server failed; its log has the cause");
  }

  public Reason reason() {
    return reason;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
