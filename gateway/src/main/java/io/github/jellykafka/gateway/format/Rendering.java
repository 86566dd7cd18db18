package io.github.jellykafka.gateway.format;

import io.github.jellykafka.gateway.model.Refusal;
import io.vertx.core.buffer.Buffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that are ready for any number of connections.
 *
 * @param failure what ends the stream after them
 */
public record Rendering(List<Buffer> pieces, @Nullable Refusal failure) {
  public long bytes() {
    return pieces.stream().mapToLong(Buffer::length).sum();
  }
}
