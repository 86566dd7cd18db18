package io.github.jellykafka.connect.file;

import io.github.jellykafka.connect.file.FileSourceSettings.AfterRead;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Moves or deletes files, as far as the settings ask for it. */
final class FileDisposal {
  private final FileSourceConfig config;

  FileDisposal(FileSourceConfig config) {
    this.config = config;
  }

  void finished(Path file) throws IOException {
    Path directory = config.doneDirectory();
    if (directory != null) {
      move(file, directory);
    } else if (config.afterRead() == AfterRead.DELETE) {
      Files.deleteIfExists(file);
    }
  }

  void setAside(Path file, String cause) throws IOException {
    Path directory = config.errorDirectory();
    if (directory != null) {
      Files.writeString(
          FileNames.renamed(move(file, directory), directory, "", ".error"), cause + '\n');
    }
  }

  /** A name that is taken gets a number in front, which keeps the extension. */
  private static Path move(Path file, Path directory) throws IOException {
    Files.createDirectories(directory);
    for (int attempt = 1; ; attempt++) {
      Path target = FileNames.renamed(file, directory, attempt == 1 ? "" : attempt + "-", "");
      try {
        // Moving alone checks and then replaces, which two tasks could do at once.
        Files.createFile(target);
      } catch (FileAlreadyExistsException taken) {
        continue;
      }
      try {
        return Files.move(file, target, StandardCopyOption.REPLACE_EXISTING);
      } catch (IOException e) {
        if (Files.exists(file)) {
          Files.deleteIfExists(target);
        }
        throw e;
      }
    }
  }
}
