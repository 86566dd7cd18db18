package io.github.jellykafka.it.install;

import java.nio.file.Path;

/** The Maven that runs this build. */
final class Maven {
  static final Path BIN = Path.of(System.getProperty("maven.home"), "bin");
  static final Path LOCAL_REPOSITORY = Path.of(System.getProperty("local.repository"));

  private Maven() {}
}
