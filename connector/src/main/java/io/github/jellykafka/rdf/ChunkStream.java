package io.github.jellykafka.rdf;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** A stream of arrays that come one after another. */
abstract class ChunkStream extends InputStream {
  private byte[] chunk = {};
  private int position;
  private boolean ended;

  /** The next array, which may be empty, or null at the end. */
  abstract byte @Nullable [] nextChunk() throws IOException;

  /** Whether more bytes come without a wait for the outside world. */
  abstract boolean hasChunk() throws IOException;

  /** Takes the next array, once the last is used up; true if it has bytes. */
  final boolean loadChunk() throws IOException {
    byte[] next = nextChunk();
    ended = next == null;
    if (next != null) {
      chunk = next;
      position = 0;
    }
    return position < chunk.length;
  }

  @Override
  public final int available() throws IOException {
    return position < chunk.length || (!ended && hasChunk())
        ? Math.max(1, chunk.length - position)
        : 0;
  }

  @Override
  public final int read() throws IOException {
    return awaitBytes() ? chunk[position++] & 0xFF : -1;
  }

  @Override
  public final int read(byte[] target, int offset, int length) throws IOException {
    if (length == 0) {
      return 0;
    }
    if (!awaitBytes()) {
      return -1;
    }
    int count = Math.min(length, chunk.length - position);
    System.arraycopy(chunk, position, target, offset, count);
    position += count;
    return count;
  }

  private boolean awaitBytes() throws IOException {
    while (position == chunk.length && !ended) {
      loadChunk();
    }
    return !ended;
  }
}
