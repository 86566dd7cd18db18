package io.github.jellykafka.gateway.format;

import io.github.jellykafka.gateway.model.Window;
import io.vertx.core.buffer.Buffer;
import java.util.ArrayList;
import java.util.List;

/** All that decides which bytes a client is sent. Clients with equal encodings share them. */
public record Encoding(Format format, Framing framing, boolean gzip) {
  /** A connection copies what it is handed, so one that stalls must not be handed much. */
  private static final int PIECE_BYTES = 16 << 10;

  private static final int LONGEST_CHARACTER = 4;

  public Rendering render(Window window) {
    return format.isShared()
        ? window.shared(this, Rendering.class, () -> make(window), Rendering::bytes)
        : make(window);
  }

  /**
   * Frames and compresses entries for one client.
   *
   * @param first whether these bytes start the reply
   */
  public Rendering render(Serialized serialized, boolean first) {
    List<Serialized.Entry> entries = serialized.entries();
    if (framing == Framing.FRAMES || entries.isEmpty()) {
      return new Rendering(
          entries.stream().flatMap(entry -> entry.parts().stream()).map(Buffer::buffer).toList(),
          serialized.failure());
    }
    byte[] bytes = framing.join(format.syntax(), entries, first);
    if (gzip) {
      bytes = framing == Framing.DOCUMENT ? Gzip.whole(bytes) : Gzip.part(bytes, first);
    }
    return new Rendering(cut(bytes), serialized.failure());
  }

  private Rendering make(Window window) {
    return render(Serialized.of(format, window), false);
  }

  /** Never within a UTF-8 character, as a piece may become a WebSocket's text frame. */
  private static List<Buffer> cut(byte[] bytes) {
    List<Buffer> pieces = new ArrayList<>();
    int from = 0;
    while (from < bytes.length) {
      int to = Math.min(bytes.length, from + PIECE_BYTES);
      for (int i = 1;
          i < LONGEST_CHARACTER && to < bytes.length && (bytes[to] & 0xC0) == 0x80;
          i++) {
        to++;
      }
      pieces.add(Buffer.buffer(to - from).appendBytes(bytes, from, to - from));
      from = to;
    }
    return pieces;
  }
}
