package io.github.jellykafka.connect.file;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Properties;

/**
 * What a partition's completed files hold. It is stored, so its keys never change their meaning.
 *
 * @param nextOffset the first offset that is in no file
 * @param maxTimestamp the latest timestamp of a record before that offset
 * @param lastFile the name of the newest file
 * @param trail of the records before that offset; format version 1 has none
 */
record SinkPosition(long nextOffset, long maxTimestamp, String lastFile, Trail trail) {
  static final SinkPosition START = new SinkPosition(0, -1, "", Trail.EMPTY);

  static SinkPosition read(Path file) throws IOException {
    Properties stored = new Properties();
    try (Reader text = Files.newBufferedReader(file)) {
      stored.load(text);
      return new SinkPosition(
          Long.parseLong(stored.getProperty("next.offset")),
          Long.parseLong(stored.getProperty("max.timestamp")),
          Objects.requireNonNullElse(stored.getProperty("last.file"), ""),
          Trail.parse(stored.getProperty("trail", Trail.EMPTY.text())));
    } catch (NoSuchFileException e) {
      return START;
    } catch (IllegalArgumentException e) {
      throw new IOException(FileNames.display(file) + " is damaged", e);
    }
  }

  /** The first offset of the newest file, which is the last number in its name. */
  long lastFileStart() {
    return lastFile.isEmpty() ? 0 : Long.parseLong(lastFile.replaceFirst(".*\\+(\\d+)\\..*", "$1"));
  }

  /** File names are made of topic names, which need no escapes. */
  String text() {
    return "next.offset="
        + nextOffset
        + "\nmax.timestamp="
        + maxTimestamp
        + "\nlast.file="
        + lastFile
        + "\ntrail="
        + trail.text()
        + '\n';
  }
}
