package io.github.jellykafka.cli.io;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.APPEND;

import java.io.Closeable;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Where a command writes. A file appears, or is replaced, only on {@link #commit}: a failure never
 * leaves part of a document that could pass for the whole.
 */
public final class Destination implements Closeable {
  /** The name that stands for standard input or output. */
  public static final String STANDARD = "-";

  private final OutputStream stream;
  private final Path target;
  private final @Nullable Path draft;

  private Destination(OutputStream stream, Path target, @Nullable Path draft) {
    this.stream = stream;
    this.target = target;
    this.draft = draft;
  }

  public static Destination open(Path path) throws IOException {
    if (path.toString().equals(STANDARD)) {
      // Not System.out, which hides a failed write.
      return new Destination(new FileOutputStream(FileDescriptor.out), path, null);
    }
    boolean exists = Files.exists(path);
    if (exists && !Files.isRegularFile(path)) {
      return new Destination(Files.newOutputStream(path, APPEND), path, null);
    }
    Path absolute = exists ? path.toRealPath() : path.toAbsolutePath();
    Path folder = Objects.requireNonNull(absolute.getParent()).toRealPath();
    if (!Files.isWritable(folder) || (exists && !Files.isWritable(absolute))) {
      throw new AccessDeniedException(path.toString());
    }
    Path draft = folder.resolve(".jelly-kafka-" + UUID.randomUUID() + ".part");
    OutputStream stream = Files.newOutputStream(draft);
    if (exists && Files.getFileAttributeView(draft, PosixFileAttributeView.class) != null) {
      Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(absolute));
    }
    return new Destination(stream, absolute, draft);
  }

  /** Unbuffered: a batch that is written to it is at once visible in a pipe. */
  public OutputStream stream() {
    return stream;
  }

  /** Declares the document complete. */
  public void commit() throws IOException {
    stream.close();
    if (draft != null) {
      Files.move(draft, target, ATOMIC_MOVE);
    }
  }

  @Override
  public void close() throws IOException {
    try (stream) {
      if (draft != null) {
        Files.deleteIfExists(draft);
      }
    }
  }
}
