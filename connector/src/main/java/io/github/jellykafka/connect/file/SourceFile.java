package io.github.jellykafka.connect.file;

import io.github.jellykafka.connect.Delivery;
import io.github.jellykafka.connect.RdfValues;
import io.github.jellykafka.connect.RecordPieces;
import io.github.jellykafka.connect.file.FileSourceSettings.AfterRead;
import io.github.jellykafka.connect.file.RecordCutter.Piece;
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
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/** One file of a source task, through all its versions: sends what has not been sent. */
final class SourceFile {
  private static final int BUFFER_BYTES = 1 << 16;

  private final Path path;
  private final String uri;
  private final String name;
  private final Map<String, String> partition;
  private final FileSourceConfig config;
  private final Delivery delivery;
  private FileOffset position;

  SourceFile(Path path, @Nullable Map<String, ?> storedOffset, FileSourceConfig config) {
    this.path = path;
    this.uri = FileNames.uri(path);
    this.name = FileNames.display(path);
    this.partition = FileOffset.partition(uri);
    this.config = config;
    this.delivery = new Delivery();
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
    String topic = config.topic();
    RecordCutter cutter =
        new RecordCutter(
            config,
            uri,
            position.statements(),
            piece -> queue.put(record(topic, piece), piece.bytes()));
    try {
      input.parse(
          name, new BufferedInputStream(new ChangeGuard(in, path, stamp), BUFFER_BYTES), cutter);
    } catch (StatementTooLargeException e) {
      throw new RdfException(
          "%s: statement %d is too large. %s. Raise %s, %s and the topic's max.message.bytes"
              .formatted(
                  name,
                  position.statements() + 1,
                  e.getMessage(),
                  FileSourceSettings.MAX_BYTES,
                  FileSourceConfig.PRODUCER_LIMIT),
          e);
    }
    cutter.finish();
  }

  private SourceRecord record(String topic, Piece piece) {
    FileOffset before = position;
    position =
        new FileOffset(before.statements() + piece.batch().size(), piece.last(), before.version());
    long last = position.statements();
    Delivery.Ticket offset =
        delivery.issue(
            before.toMap(),
            position.toMap(),
            piece.batch().size(),
            () -> name + ": statements " + (before.statements() + 1) + " to " + last);
    SourceRecord record =
        RdfValues.sourceRecord(partition, offset, topic, piece.key(), piece.batch());
    record.headers().addString(RdfValues.SOURCE_HEADER, uri);
    if (piece.continues()) {
      record.headers().addString(RecordPieces.CONTINUES_HEADER, "true");
    }
    return record;
  }
}
