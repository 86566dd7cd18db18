package io.github.jellykafka.it.install;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.jellykafka.it.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/** What the build has packaged. */
final class Archives {
  private static final int OWNER_MAY_EXECUTE = 0b001_000_000;

  private Archives() {}

  static Path plugin() {
    return Project.root().resolve("src/target/" + Project.pluginName() + ".zip");
  }

  static void assumeFullBuild() {
    assumeTrue(System.getProperty("quick") == null, "-Dquick does not package this");
  }

  /** Unpacks as {@code unzip} does, with the permission to execute. */
  static Path unzip(Path archive, Path folder) throws IOException {
    try (ZipFile zip = ZipFile.builder().setPath(archive).get()) {
      for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
        if (!entry.isDirectory()) {
          Path file = entry.resolveIn(folder);
          Files.createDirectories(file.getParent());
          Files.copy(zip.getInputStream(entry), file);
          file.toFile().setExecutable((entry.getUnixMode() & OWNER_MAY_EXECUTE) != 0);
        }
      }
    }
    return folder;
  }
}
