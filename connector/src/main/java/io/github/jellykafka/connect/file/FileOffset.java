package io.github.jellykafka.connect.file;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;

/**
 * How far a file has been sent. Workers store this, so its fields never change their meaning.
 *
 * @param version the content that the count refers to; null in an offset that an operator wrote,
 *     which applies to whatever the file holds
 */
record FileOffset(long statements, boolean done, @Nullable FileVersion version) {
  static final String FILE = "file";

  private static final String STATEMENTS = "statements";
  private static final String DONE = "done";
  private static final String SIZE = "size";
  private static final String TIMES = "times";
  private static final String CHECKSUM = "checksum";
  private static final String SCOPE = "scope";

  static Map<String, String> partition(String fileUri) {
    return Map.of(FILE, fileUri);
  }

  static FileOffset fromMap(Map<String, ?> stored) {
    Object count = stored.containsKey(STATEMENTS) ? stored.get(STATEMENTS) : 0;
    Object done = stored.containsKey(DONE) ? stored.get(DONE) : false;
    if (!(count instanceof Long || count instanceof Integer)
        || ((Number) count).longValue() < 0
        || !(done instanceof Boolean finished)) {
      throw malformed(stored);
    }
    FileVersion version = null;
    if (stored.get(SIZE) instanceof Number size
        && stored.get(TIMES) instanceof String times
        && stored.get(CHECKSUM) instanceof String checksum
        && stored.get(SCOPE) instanceof String scope) {
      version = new FileVersion(new FileStamp(size.longValue(), times), checksum, scope);
    } else if (!Set.of(STATEMENTS, DONE).containsAll(stored.keySet())) {
      throw malformed(stored);
    }
    return new FileOffset(((Number) count).longValue(), finished, version);
  }

  Map<String, Object> toMap() {
    Map<String, Object> map = new LinkedHashMap<>();
    map.put(STATEMENTS, statements);
    map.put(DONE, done);
    if (version != null) {
      map.put(SIZE, version.stamp().size());
      map.put(TIMES, version.stamp().times());
      map.put(CHECKSUM, version.checksum());
      map.put(SCOPE, version.scope());
    }
    return map;
  }

  boolean describes(FileStamp stamp) {
    return version != null && version.stamp().equals(stamp);
  }

  /**
   * Where to go on in the file as it is now.
   *
   * @param consumed whether finished files are moved away, so that one which is back is new
   */
  FileOffset resume(Path file, FileStamp stamp, boolean consumed) throws IOException {
    if (describes(stamp)) {
      return this;
    }
    FileVersion now = FileVersion.of(file, stamp);
    if (version == null) {
      return new FileOffset(statements, done, now);
    }
    if ((done && consumed) || !version.isStartOf(now, file)) {
      return new FileOffset(0, false, now);
    }
    return new FileOffset(
        statements,
        done && stamp.size() == version.stamp().size(),
        new FileVersion(stamp, now.checksum(), version.scope()));
  }

  private static ConnectException malformed(Map<String, ?> offset) {
    return new ConnectException(
        "Not a file offset: "
            + offset
            + ". Use {\"statements\": N} to go on after N statements, or {\"done\": true} to skip the file");
  }
}
