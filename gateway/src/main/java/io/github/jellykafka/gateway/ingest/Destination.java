package io.github.jellykafka.gateway.ingest;

import io.github.jellykafka.gateway.model.Refusal;
import io.github.jellykafka.gateway.model.Refusal.Reason;
import org.jspecify.annotations.Nullable;

/**
 * Where a client's statements go.
 *
 * @param key the records' key, which keeps those of one sender in order
 * @param source for the header {@code rdf.source}
 * @param continues whether they add to earlier statements of the same document
 */
public record Destination(
    String topic, @Nullable String key, String source, boolean continues, Bookmark bookmark) {
  private static final int MAX_CHARACTERS = 1024;

  public Destination {
    if (source.length() > MAX_CHARACTERS || (key != null && key.length() > MAX_CHARACTERS)) {
      throw new Refusal(
          Reason.BAD_REQUEST, "A key or source has at most " + MAX_CHARACTERS + " characters");
    }
  }

  /** For a whole document. */
  public Destination(String topic, @Nullable String key, String source) {
    this(topic, key, source, false);
  }

  public Destination(String topic, @Nullable String key, String source, boolean continues) {
    this(topic, key, source, continues, Bookmark.NONE);
  }
}
