package io.github.jellykafka.connect.file;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes one partition's files appear exactly once, whoever crashes or takes over, and whatever
 * becomes of the files afterwards.
 *
 * <p>The partition's owner works in a staging directory of its own. A file is committed by moving a
 * new position out of that directory, and is then moved into view. A new owner first renames every
 * other staging directory, after which no earlier owner can commit, and then finishes the move if
 * the position names a file that is still staged.
 */
final class PartitionStore {
  private static final Logger LOG = LoggerFactory.getLogger(PartitionStore.class);
  private static final String STATE_DIRECTORY = ".jelly-kafka";
  private static final String POSITION = "position";
  private static final String RECREATED = "recreated";

  private final Path directory;
  private final Path state;
  private final Path staging;
  private SinkPosition position = SinkPosition.START;

  private PartitionStore(Path directory, Path state) {
    this.directory = directory;
    this.state = state;
    this.staging = newStaging();
  }

  /** Becomes the partition's only owner. */
  static PartitionStore take(FileSinkConfig config, TopicPartition partition) throws IOException {
    return take(
        config.directory(),
        stateOf(config).resolve(partition.topic() + '+' + partition.partition()));
  }

  /** Lets the partition's next owner write whatever records it is given. */
  static void forget(FileSinkConfig config, TopicPartition partition) throws IOException {
    take(config, partition).forgetPosition();
  }

  /** The same for every partition that the connector has written. */
  static void forgetAll(FileSinkConfig config) throws IOException {
    try (Stream<Path> entries = Files.list(Files.createDirectories(stateOf(config)))) {
      for (Path state : entries.filter(Files::isDirectory).toList()) {
        take(config.directory(), state).forgetPosition();
      }
    }
  }

  /** Whether a task has met a topic that was created anew since this was last asked. */
  static boolean takeNoteOfRecreatedTopic(FileSinkConfig config) throws IOException {
    return Files.deleteIfExists(stateOf(config).resolve(RECREATED));
  }

  private static Path stateOf(FileSinkConfig config) {
    return config
        .directory()
        .resolve(STATE_DIRECTORY)
        .resolve(FileNames.escape(config.task().connector()).replace(".", "%2E"));
  }

  private static PartitionStore take(Path directory, Path state) throws IOException {
    PartitionStore store = new PartitionStore(directory, state);
    Files.createDirectories(store.staging);
    store.recover();
    return store;
  }

  SinkPosition position() {
    return position;
  }

  /** Where to write the file that is to appear under this name. */
  Path stage(String name) throws IOException {
    if (Files.exists(directory.resolve(name))) {
      throw new FileAlreadyExistsException(
          FileNames.display(directory.resolve(name)),
          null,
          "it is never overwritten. Move earlier files away, or use another directory");
    }
    return staging.resolve(name);
  }

  void unstage(String name) throws IOException {
    Files.delete(staging.resolve(name));
  }

  /** Commits and shows the staged file that the new position names. */
  void publish(SinkPosition next) throws IOException {
    Path file = staging.resolve(next.lastFile());
    Path note = Files.writeString(staging.resolve(POSITION), next.text());
    force(file);
    force(note);
    forceDirectory(staging);
    // From here the file may be committed even if a call fails, so it must outlive this owner.
    position = next;
    Files.move(note, state.resolve(POSITION), ATOMIC_MOVE);
    forceDirectory(state);
    show(file);
  }

  /** Whether another task has taken the partition, which explains any failure of this one. */
  boolean isFenced() {
    return Files.notExists(staging);
  }

  void noteRecreatedTopic() throws IOException {
    Files.writeString(state.resolveSibling(RECREATED), "");
  }

  private void forgetPosition() throws IOException {
    Files.deleteIfExists(state.resolve(POSITION));
    release();
  }

  /** Removes what is staged, unless it is committed and the next owner has yet to show it. */
  void release() {
    if (!isFenced() && !holdsLastFile(staging)) {
      delete(staging);
    }
  }

  private void recover() throws IOException {
    List<Path> others;
    try (Stream<Path> entries = Files.list(state)) {
      others = entries.filter(each -> !each.equals(staging) && !each.endsWith(POSITION)).toList();
    }
    List<Path> fenced = new ArrayList<>();
    for (Path other : others) {
      try {
        fenced.add(Files.move(other, newStaging(), ATOMIC_MOVE));
      } catch (NoSuchFileException ignored) {
        // Its owner has released it, or a rival has fenced it.
      }
    }
    position = SinkPosition.read(state.resolve(POSITION));
    for (Path other : fenced) {
      if (holdsLastFile(other)) {
        show(other.resolve(position.lastFile()));
      }
      delete(other);
    }
  }

  /** A failure loses nothing: on NFS, for one, a stalled owner's open file cannot go yet. */
  private static void delete(Path stagingDirectory) {
    try (Stream<Path> entries = Files.list(stagingDirectory)) {
      for (Path entry : entries.toList()) {
        Files.delete(entry);
      }
      Files.delete(stagingDirectory);
    } catch (IOException e) {
      LOG.info("Left {} for the next owner to remove: {}", stagingDirectory, e.toString());
    }
  }

  private boolean holdsLastFile(Path stagingDirectory) {
    return !position.lastFile().isEmpty()
        && Files.exists(stagingDirectory.resolve(position.lastFile()));
  }

  private void show(Path file) throws IOException {
    Files.move(file, directory.resolve(file.getFileName()), ATOMIC_MOVE);
    forceDirectory(directory);
  }

  private Path newStaging() {
    return state.resolve(UUID.randomUUID().toString());
  }

  static void force(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
      channel.force(true);
    }
  }

  /** Windows cannot open a directory, and needs no such call. */
  private static void forceDirectory(Path directory) throws IOException {
    if (directory.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      try (FileChannel channel = FileChannel.open(directory, StandardOpenOption.READ)) {
        channel.force(true);
      }
    }
  }
}
