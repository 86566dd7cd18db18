package io.github.jellykafka.gateway.format;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;

/** Compresses replies. */
final class Gzip {
  private static final byte[] HEADER = {0x1f, (byte) 0x8b, Deflater.DEFLATED, 0, 0, 0, 0, 0, 0, -1};

  private Gzip() {}

  static byte[] whole(byte[] plain) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(plain);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /**
   * A part of an endless gzip stream. It refers to nothing before it and ends on a byte, so it can
   * follow any other part: that lets a client join the shared stream at any window.
   */
  static byte[] part(byte[] plain, boolean first) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    if (first) {
      bytes.writeBytes(HEADER);
    }
    Deflater deflater = new Deflater(Deflater.DEFAULT_COMPRESSION, true);
    try {
      deflater.setInput(plain);
      byte[] buffer = new byte[8192];
      int length;
      do {
        length = deflater.deflate(buffer, 0, buffer.length, Deflater.SYNC_FLUSH);
        bytes.write(buffer, 0, length);
      } while (length == buffer.length);
    } finally {
      deflater.end();
    }
    return bytes.toByteArray();
  }
}
