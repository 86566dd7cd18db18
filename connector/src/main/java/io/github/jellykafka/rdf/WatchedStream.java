package io.github.jellykafka.rdf;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Stands between a stream and a parser. It tells when a read may have to wait, remembers the
 * stream's failure, which parsers disguise or swallow, and keeps the stream open.
 */
final class WatchedStream extends InputStream {
  private final InputStream in;
  private final @Nullable Runnable beforeWaiting;
  private @Nullable IOException failure;

  WatchedStream(InputStream in, @Nullable Runnable beforeWaiting) {
    this.in = in;
    this.beforeWaiting = beforeWaiting;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return readNBytes(one, 0, 1) == 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    if (beforeWaiting != null && !Streams.hasBytes(in)) {
      beforeWaiting.run();
    }
    rethrowFailure();
    try {
      return in.read(target, offset, length);
    } catch (IOException e) {
      failure = e;
      throw e;
    }
  }

  @Override
  public int available() {
    return Streams.available(in);
  }

  void rethrowFailure() throws IOException {
    if (failure != null) {
      throw failure;
    }
  }
}
