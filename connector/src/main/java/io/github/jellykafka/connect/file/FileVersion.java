package io.github.jellykafka.connect.file;

import io.github.jellykafka.codec.internal.terms.BlankNodes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/**
 * One content of a file.
 *
 * @param scope what its blank node labels start with. A file that only grows keeps its scope.
 */
record FileVersion(FileStamp stamp, String checksum, String scope) {
  /** The file as a document of its own: the same path and content always give the same scope. */
  static FileVersion of(Path file, FileStamp stamp) throws IOException {
    String checksum = checksum(file, stamp.size());
    return new FileVersion(
        stamp,
        checksum,
        BlankNodes.scopeOf(FileNames.uri(file) + ' ' + stamp.size() + ' ' + checksum));
  }

  /** Whether the file, now in a later version, still starts with all of this one. */
  boolean isStartOf(FileVersion later, Path file) throws IOException {
    long size = stamp.size();
    return size == later.stamp.size()
        ? checksum.equals(later.checksum)
        : size < later.stamp.size() && checksum.equals(checksum(file, size));
  }

  /** Two different CRCs: 64 bits at the speed of the disk, since processors compute both. */
  private static String checksum(Path file, long length) throws IOException {
    Checksum first = new CRC32();
    Checksum second = new CRC32C();
    byte[] buffer = new byte[1 << 16];
    try (InputStream in = Files.newInputStream(file)) {
      long left = length;
      int read;
      while (left > 0 && (read = in.read(buffer, 0, (int) Math.min(buffer.length, left))) >= 0) {
        RecordQueue.stopIfAsked();
        first.update(buffer, 0, read);
        second.update(buffer, 0, read);
        left -= read;
      }
    }
    return HexFormat.of().toHexDigits(first.getValue() << 32 | second.getValue());
  }
}
