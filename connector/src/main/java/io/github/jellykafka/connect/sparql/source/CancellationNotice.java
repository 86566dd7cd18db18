package io.github.jellykafka.connect.sparql.source;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Watches a reply for Fuseki's notice of a cancelled query, which a parser takes for a comment. */
final class CancellationNotice extends FilterInputStream {
  /** Bytes of the current line so far, up to 2. */
  private int column;

  private boolean notice;

  CancellationNotice(InputStream in) {
    super(in);
  }

  /** Whether the last line that is not empty starts with ##. */
  boolean endsWithNotice() {
    return notice;
  }

  @Override
  public int read() throws IOException {
    int b = super.read();
    if (b >= 0) {
      see(b);
    }
    return b;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    int count = super.read(bytes, offset, length);
    for (int i = 0; i < count; i++) {
      see(bytes[offset + i]);
    }
    return count;
  }

  private void see(int b) {
    if (b == '\n' || b == '\r') {
      notice &= column != 1;
      column = 0;
    } else if (column < 2) {
      notice = b == '#' && (column == 0 || notice);
      column++;
    }
  }
}
