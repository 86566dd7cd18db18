package io.github.jellykafka.connect.file;

import io.github.jellykafka.connect.RecordLimits;
import io.github.jellykafka.connect.file.FileSourceSettings.AfterRead;
import io.github.jellykafka.connect.source.Delivery;
import io.github.jellykafka.connect.source.FollowUps;
import io.github.jellykafka.connect.source.FollowedRecord;
import io.github.jellykafka.connect.source.Piece;
import io.github.jellykafka.rdf.RdfException;
import io.github.jellykafka.rdf.RdfInput;
import io.github.jellykafka.rdf.StatementTooLargeException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One file of a source task, through all its versions: sends what has not been sent. */
final class SourceFile {
  private static final int BUFFER_BYTES = 1 << 16;

  private final Path path;
  private final String uri;
  private final String name;
  private final FileSourceConfig config;
  private final Delivery delivery;
  private FileOffset position;

  SourceFile(
      Path path,
      @Nullable Map<String, ?> storedOffset,
      FileSourceConfig config,
      FollowUps followUps) {
    this.path = path;
    this.uri = FileNames.uri(path);
    this.name = FileNames.display(path);
    this.config = config;
    this.delivery = new Delivery(FileOffset.partition(uri), config.topic(), uri, followUps);
    this.position = FileOffset.fromMap(storedOffset == null ? Map.of() : storedOffset);
  }

  Path path() {
    return path;
  }

  String name() {
    return name;
  }

  FileOffset position() {
    return position;
  }

  boolean isAcknowledged() {
    return delivery.isComplete();
  }

  /**
   * Sends the rest of the file, which has this stamp.
   *
   * @return false if it changed meanwhile; nothing read after the change has been sent then
   * @throws RdfException if its content is bad, with a message that names it
   */
  boolean send(FileStamp stamp, RecordQueue queue) throws IOException {
    try {
      FileOffset start = position.resume(path, stamp, config.afterRead() != AfterRead.KEEP);
      // The file is open before the check, so a later rename or removal cannot swap its content.
      try (InputStream in = Files.newInputStream(path)) {
        if (!stamp.equals(FileStamp.of(path))) {
          return false;
        }
        position = start;
        if (!start.done()) {
          parse(in, stamp, queue);
        }
      }
      return true;
    } catch (RdfException | IOException e) {
      if (!stamp.equals(FileStamp.of(path))) {
        return false;
      }
      throw e;
    }
  }

  private void parse(InputStream in, FileStamp stamp, RecordQueue queue) throws IOException {
    String scope = Objects.requireNonNull(position.version()).scope();
    RdfInput input = config.input(name).withScope(scope);
    FileCutter cutter =
        new FileCutter(
            config,
            uri,
            position.statements(),
            (piece, last) -> queue.put(record(piece, last), piece.weight()));
    try {
      input.parse(
          name, new BufferedInputStream(new ChangeGuard(in, path, stamp), BUFFER_BYTES), cutter);
    } catch (StatementTooLargeException e) {
      throw new RdfException(
          "%s: statement %d is too large. %s. %s"
              .formatted(name, position.statements() + 1, e.getMessage(), RecordLimits.REMEDY),
          e);
    }
    cutter.finish();
  }

  private FollowedRecord record(Piece piece, boolean last) {
    FileOffset before = position;
    position = new FileOffset(before.statements() + piece.batch().size(), last, before.version());
    return delivery.issue(piece, before.toMap(), position.toMap(), last);
  }
}
