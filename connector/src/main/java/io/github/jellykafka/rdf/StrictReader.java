package io.github.jellykafka.rdf;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/**
 * Decodes text and names the line and column of the first bad byte. The JDK's reader can refuse
 * such a byte too, but does not tell where it was.
 */
final class StrictReader extends Reader {
  static final int BUFFER_BYTES = 8192;

  private final InputStream in;
  private final CharsetDecoder decoder;
  private final ByteBuffer bytes = ByteBuffer.allocate(BUFFER_BYTES).flip();
  private boolean ended;
  private long line = 1;
  private long lineStart;
  private long position;

  StrictReader(InputStream in, Charset charset) {
    this.in = in;
    this.decoder = charset.newDecoder();
  }

  static String badBytes(Charset charset) {
    return "The text is not valid " + charset + "; save it as UTF-8";
  }

  @Override
  public int read(char[] target, int offset, int length) throws IOException {
    CharBuffer chars = CharBuffer.wrap(target, offset, length);
    while (true) {
      CoderResult result = decoder.decode(bytes, chars, ended);
      int count = chars.position() - offset;
      if (count > 0 || result.isOverflow()) {
        advance(target, offset, count);
        return count;
      }
      if (result.isError()) {
        throw RdfException.at(line, position - lineStart + 1, badBytes(decoder.charset()));
      }
      if (ended) {
        return -1;
      }
      bytes.compact();
      int read = in.read(bytes.array(), bytes.position(), bytes.remaining());
      ended = read < 0;
      bytes.position(bytes.position() + Math.max(read, 0)).flip();
    }
  }

  private void advance(char[] text, int offset, int count) {
    for (int i = 0; i < count; i++) {
      if (text[offset + i] == '\n') {
        line++;
        lineStart = position + i + 1;
      }
    }
    position += count;
  }

  /** The stream stays open: it belongs to the parser's caller. */
  @Override
  public void close() {}
}
