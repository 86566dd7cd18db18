package io.github.jellykafka.rdf;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.util.Arrays;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorOutputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorOutputStream;
import org.apache.commons.io.input.ProxyInputStream;

/** The compressions of RDF files. */
public enum Compression {
  NONE(""),
  GZIP(".gz"),
  BZIP2(".bz2"),
  XZ(".xz"),
  ZSTD(".zst");

  private static final int BUFFER_BYTES = 1 << 16;

  /** Twice what {@code xz -9} needs. A header may ask for gigabytes. */
  private static final int XZ_MEMORY_KIB = 132 << 10;

  private final String suffix;

  Compression(String suffix) {
    this.suffix = suffix;
  }

  /** By the end of a file's name, in any case. */
  public static Compression byFileName(String fileName) {
    String name = fileName.toLowerCase(Locale.ROOT);
    return Arrays.stream(values())
        .filter(
            each -> each != NONE && (name.endsWith(each.suffix) || name.endsWith("." + each.id())))
        .findFirst()
        .orElse(NONE);
  }

  /** The name in settings. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** What it adds to a file's name, dot included. */
  public String suffix() {
    return suffix;
  }

  /** Reads every member. Data that is damaged or cut short raises an IOException that says so. */
  public InputStream decompress(InputStream compressed) throws IOException {
    if (this == NONE) {
      return compressed;
    }
    try {
      return new ProxyInputStream(decoder(new BufferedInputStream(compressed, BUFFER_BYTES))) {
        @Override
        protected void handleIOException(IOException cause) throws IOException {
          throw unreadable(cause);
        }
      };
    } catch (IOException cause) {
      throw unreadable(cause);
    }
  }

  /** Closing the result completes the data and closes {@code out}. */
  public OutputStream compress(OutputStream out) throws IOException {
    return switch (this) {
      case NONE -> out;
      case GZIP -> new GZIPOutputStream(out, BUFFER_BYTES);
      case BZIP2 -> new BZip2CompressorOutputStream(out);
      // Preset 1 needs 9 MB for each open file; the default needs 94 MB.
      case XZ -> new XZCompressorOutputStream(out, 1);
      case ZSTD -> new ZstdCompressorOutputStream(out);
    };
  }

  private InputStream decoder(InputStream in) throws IOException {
    // Zstandard alone would take no bytes at all for an empty document.
    in.mark(1);
    if (in.read() < 0) {
      throw new EOFException("The file is empty");
    }
    in.reset();
    return switch (this) {
      case NONE -> in;
      case GZIP ->
          GzipCompressorInputStream.builder()
              .setInputStream(in)
              .setDecompressConcatenated(true)
              .get();
      case BZIP2 -> new BZip2CompressorInputStream(in, true);
      case XZ ->
          XZCompressorInputStream.builder()
              .setInputStream(in)
              .setDecompressConcatenated(true)
              .setMemoryLimitKiB(XZ_MEMORY_KIB)
              .get();
      case ZSTD -> new ZstdCompressorInputStream(lastByteAlone(in));
    };
  }

  /**
   * The Zstandard library misses a cut in a frame that starts within its last read. A last read of
   * a single byte leaves no room for that.
   */
  private static InputStream lastByteAlone(InputStream in) {
    return new PushbackInputStream(in) {
      @Override
      public int read(byte[] target, int offset, int length) throws IOException {
        int count = super.read(target, offset, length);
        if (count > 1) {
          unread(target[offset + --count]);
        }
        return count;
      }
    };
  }

  private IOException unreadable(IOException cause) {
    String detail = cause.getMessage() == null ? "" : ": " + cause.getMessage();
    return new IOException("The " + id() + " data is damaged or cut short" + detail, cause);
  }
}
