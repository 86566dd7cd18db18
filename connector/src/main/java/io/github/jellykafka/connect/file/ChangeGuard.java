package io.github.jellykafka.connect.file;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.apache.commons.io.input.ProxyInputStream;

/** Fails before it hands over any byte that was read after the file changed. */
final class ChangeGuard extends ProxyInputStream {
  private final Path file;
  private final FileStamp stamp;

  ChangeGuard(InputStream in, Path file, FileStamp stamp) {
    super(in);
    this.file = file;
    this.stamp = stamp;
  }

  @Override
  protected void afterRead(int count) throws IOException {
    FileStamp now = FileStamp.of(file);
    // A file that was removed is still whole for those who have it open.
    if (now != null && !now.equals(stamp)) {
      throw new IOException("The file changed while it was read");
    }
  }
}
