package io.github.jellykafka.rdf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The steps between a document's stream and its parser. */
final class Streams {
  private static final int CHUNK_BYTES = 128 << 10;

  private Streams() {}

  /** Whether a read would not have to wait. */
  static boolean hasBytes(InputStream in) {
    return available(in) > 0;
  }

  /** Whether so much is at hand that another thread pays. */
  static boolean isWorthAThread(InputStream in) {
    return available(in) >= CHUNK_BYTES && Threads.cores() > 1;
  }

  /** What one read gives, or null at the end. */
  static byte @Nullable [] readChunk(InputStream in) throws IOException {
    byte[] chunk = new byte[CHUNK_BYTES];
    int count = in.read(chunk);
    if (count < 0) {
      return null;
    }
    return count == chunk.length ? chunk : Arrays.copyOf(chunk, count);
  }

  /** Decompresses on another thread, which ends when the result is closed. */
  static InputStream decompressAside(Compression compression, InputStream compressed) {
    Relay<byte[]> relay =
        new Relay<>(
            "decompressor",
            compressed,
            chunk -> chunk.length,
            (source, chunks) -> {
              try (InputStream in = compression.decompress(source)) {
                for (byte[] chunk = readChunk(in); chunk != null; chunk = readChunk(in)) {
                  chunks.accept(chunk);
                }
              }
            });
    return new ChunkStream() {
      @Override
      byte @Nullable [] nextChunk() throws IOException {
        return relay.next();
      }

      @Override
      boolean hasChunk() throws IOException {
        return relay.isReady();
      }

      @Override
      public void close() {
        relay.close();
      }
    };
  }

  static InputStream asUtf8(InputStream in, Charset charset) {
    Reader reader = new StrictReader(in, charset);
    // Room for all that the reader has buffered, so that only the stream can have more.
    char[] characters = new char[StrictReader.BUFFER_BYTES];
    return new ChunkStream() {
      @Override
      byte @Nullable [] nextChunk() throws IOException {
        int count = reader.read(characters);
        return count < 0 ? null : new String(characters, 0, count).getBytes(UTF_8);
      }

      @Override
      boolean hasChunk() {
        return hasBytes(in);
      }
    };
  }

  static int available(InputStream in) {
    try {
      return in.available();
    } catch (IOException cannotTell) {
      // A named pipe says this. If the stream is broken, the next read says so.
      return 0;
    }
  }
}
