package io.github.jellykafka.connect.file;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the file system says of a file. While it stays the same, so does the content.
 *
 * @param times when it was last modified and, on Unix, changed: copying tools forge only the first
 */
record FileStamp(long size, String times) {
  /** Null if there is no such file. */
  static @Nullable FileStamp of(Path file) throws IOException {
    boolean unix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
    try {
      Map<String, Object> attributes =
          Files.readAttributes(
              file, unix ? "unix:size,lastModifiedTime,ctime" : "size,lastModifiedTime");
      return new FileStamp(
          (Long) attributes.getOrDefault("size", 0L),
          attributes.get("lastModifiedTime") + (unix ? " " + attributes.get("ctime") : ""));
    } catch (NoSuchFileException e) {
      return null;
    }
  }
}
