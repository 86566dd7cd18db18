package io.github.jellykafka.cli.run;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;

/** A temporary folder that only its owner can read, since settings in it may hold passwords. */
record ScratchFolder(Path path) implements Closeable {

  static ScratchFolder create() throws IOException {
    return new ScratchFolder(Files.createTempDirectory("jelly-kafka-").toAbsolutePath());
  }

  @Override
  public void close() throws IOException {
    PathUtils.deleteDirectory(path);
  }
}
