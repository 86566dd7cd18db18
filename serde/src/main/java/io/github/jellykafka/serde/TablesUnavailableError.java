package io.github.jellykafka.serde;

/**
 * A {@link TablesUnavailableException} for a host that is set to skip a record on any exception.
 * The record is good, and only an {@link Error} makes such a host stop without committing it.
 */
public final class TablesUnavailableError extends Error {
  private static final long serialVersionUID = 1L;

  public TablesUnavailableError(TablesUnavailableException cause) {
    super("Stopping, so that no record is skipped. " + cause.getMessage(), cause);
  }
}
