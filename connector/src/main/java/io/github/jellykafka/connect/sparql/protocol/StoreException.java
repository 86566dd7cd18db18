package io.github.jellykafka.connect.sparql.protocol;

import java.time.Duration;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;

/** A request that did not succeed, and what may be concluded from that. */
public final class StoreException extends ConnectException {
  private static final long serialVersionUID = 1L;

  /** Whose fault a failure is, which decides what happens next. */
  public enum Kind {
    /** The store is down or asks for patience. The request is not to blame. */
    BUSY,
    /** The exchange broke off or timed out, which a request that is too large can also cause. */
    BROKEN,
    /** The store stopped working on the request when its limit on time or memory was reached. */
    EXHAUSTED,
    /** An error that stores give both for their own trouble and for data that they cannot hold. */
    SUSPECT,
    /** The request is larger than the store takes. */
    TOO_LARGE,
    /** The store refuses what the request holds. */
    REJECTED,
    /** The reply is only a part of the result. */
    INCOMPLETE,
    /** The settings or credentials are wrong, and no retry can help. */
    FATAL
  }

  private final Kind kind;
  private final int status;
  private final Duration retryAfter;

  public StoreException(Kind kind, String message) {
    this(kind, message, null);
  }

  public StoreException(Kind kind, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.kind = kind;
    this.status = 0;
    this.retryAfter = Duration.ZERO;
  }

  StoreException(Kind kind, String message, int status, Duration retryAfter) {
    super(message);
    this.kind = kind;
    this.status = status;
    this.retryAfter = retryAfter;
  }

  public Kind kind() {
    return kind;
  }

  /** The HTTP status, or 0 if the failure has none. */
  public int status() {
    return status;
  }

  /** Whether the same request may succeed later. */
  public boolean isTransient() {
    return kind == Kind.BUSY
        || kind == Kind.BROKEN
        || kind == Kind.EXHAUSTED
        || kind == Kind.SUSPECT;
  }

  /** Whether Blazegraph turned down a GRAPH because its namespace holds only triples. */
  public boolean deniesNamedGraphs() {
    return kind == Kind.REJECTED
        && String.valueOf(getMessage()).contains("QuadsOperationInTriplesModeException");
  }

  Duration retryAfter() {
    return retryAfter;
  }
}
