package io.github.jellykafka.connect.file;

import io.github.jellykafka.connect.file.FileSourceSettings.OnError;
import io.github.jellykafka.connect.source.FollowUps;
import io.github.jellykafka.rdf.RdfException;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.storage.OffsetStorageReader;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes a task's files through their life: seen, settled, sent, acknowledged, disposed of. */
final class FileScanner {
  private static final Logger LOG = LoggerFactory.getLogger(FileScanner.class);
  private static final long BUSY_PAUSE_MS = 50;

  private enum Stage {
    WAITING,
    SENT,
    FINISHED
  }

  private static final class Tracked {
    final SourceFile file;
    @Nullable FileStamp stamp;
    long stampedAtNanos;
    Stage stage = Stage.WAITING;
    @Nullable String error;

    Tracked(SourceFile file) {
      this.file = file;
    }
  }

  private final FileSourceConfig config;
  private final FileSelection selection;
  private final FileDisposal disposal;
  private final OffsetStorageReader offsets;
  private final RecordQueue queue;
  private final FollowUps followUps;
  private final SourceMetrics metrics;
  private final Map<Path, Tracked> files = new LinkedHashMap<>();

  FileScanner(
      FileSourceConfig config,
      OffsetStorageReader offsets,
      RecordQueue queue,
      FollowUps followUps,
      SourceMetrics metrics) {
    this.config = config;
    this.selection = config.selection();
    this.disposal = new FileDisposal(config);
    this.offsets = offsets;
    this.queue = queue;
    this.followUps = followUps;
    this.metrics = metrics;
  }

  /** Returns when all is done, which for watched paths is never. */
  void run() throws IOException, InterruptedException {
    discover();
    while (advance() || config.watch()) {
      Thread.sleep(config.watch() ? config.watchInterval().toMillis() : BUSY_PAUSE_MS);
      if (config.watch()) {
        discover();
      }
    }
    metrics.finished.increment();
    LOG.info(
        "This task has finished: {} files read, {} set aside",
        metrics.filesFinished,
        metrics.filesSetAside);
  }

  private void discover() {
    List<Path> fresh =
        selection.list(config.filesMustExist()).stream()
            .filter(path -> !files.containsKey(path) && config.task().owns(FileNames.uri(path)))
            .toList();
    if (fresh.isEmpty()) {
      return;
    }
    // One request for all: each makes the worker read its offsets topic to the end.
    Map<Map<String, String>, Map<String, Object>> stored =
        offsets.offsets(fresh.stream().map(FileScanner::partition).toList());
    for (Path path : fresh) {
      files.put(
          path, new Tracked(new SourceFile(path, stored.get(partition(path)), config, followUps)));
    }
  }

  private static Map<String, String> partition(Path file) {
    return FileOffset.partition(FileNames.uri(file));
  }

  /** Does all that can be done now, and tells whether any file is still unfinished. */
  private boolean advance() throws IOException {
    for (Tracked tracked : List.copyOf(files.values())) {
      observe(tracked);
    }
    long observedAt = System.nanoTime();
    metrics.filesPending.add(unfinished() - metrics.filesPending.sum());
    for (Tracked tracked : files.values()) {
      FileStamp stamp = tracked.stamp;
      if (stamp != null
          && tracked.stage == Stage.WAITING
          && isSettled(tracked, stamp, observedAt)) {
        send(tracked, stamp);
      }
      if (tracked.stage == Stage.SENT && tracked.file.isAcknowledged()) {
        finish(tracked);
      }
    }
    return unfinished() > 0;
  }

  private long unfinished() {
    return files.values().stream().filter(tracked -> tracked.stage != Stage.FINISHED).count();
  }

  private void observe(Tracked tracked) throws IOException {
    FileStamp stamp = FileStamp.of(tracked.file.path());
    if (stamp == null && tracked.file.isAcknowledged()) {
      if (tracked.stage == Stage.WAITING) {
        LOG.warn("{} was removed before it was read to its end", tracked.file.name());
      }
      files.remove(tracked.file.path());
    } else if (stamp != null && !stamp.equals(tracked.stamp)) {
      tracked.stampedAtNanos = System.nanoTime();
      tracked.stage = Stage.WAITING;
      tracked.error = null;
    }
    tracked.stamp = stamp;
  }

  /** Goes by what this task saw, not by the file's times: a file server's clock may differ. */
  private boolean isSettled(Tracked tracked, FileStamp stamp, long observedAt) {
    if (stamp.size() == 0 && config.watch()) {
      // A shell creates a command's output file long before the command may print anything.
      return false;
    }
    return tracked.file.position().describes(stamp)
        || observedAt - tracked.stampedAtNanos >= config.settle().toNanos();
  }

  private void send(Tracked tracked, FileStamp stamp) {
    SourceFile file = tracked.file;
    if (file.position().done() && file.position().version() == null) {
      // An operator said to skip it. It was never read, so it is not moved or deleted either.
      tracked.stage = Stage.FINISHED;
      metrics.filesPending.decrement();
      return;
    }
    try {
      if (file.send(stamp, queue)) {
        tracked.stage = Stage.SENT;
      } else {
        LOG.info("{} changed while it was read; waiting for it to settle", file.name());
      }
    } catch (RdfException | IOException e) {
      RecordQueue.stopIfAsked();
      String error = e instanceof FileSystemException ? "Cannot read " + e : e.getMessage();
      if (config.onError() == OnError.FAIL) {
        throw new ConnectException(error, e);
      }
      LOG.error("Set aside after {} statements: {}", file.position().statements(), error);
      tracked.error = Objects.requireNonNullElse(error, e.toString());
      tracked.stage = Stage.SENT;
    }
  }

  private void finish(Tracked tracked) throws IOException {
    SourceFile file = tracked.file;
    // Whatever has taken the file's place since it was read has not been sent.
    if (tracked.stamp != null && tracked.stamp.equals(FileStamp.of(file.path()))) {
      if (tracked.error == null) {
        disposal.finished(file.path());
      } else {
        disposal.setAside(file.path(), tracked.error);
      }
    } else if (FileStamp.of(file.path()) != null) {
      return;
    }
    if (tracked.error == null) {
      LOG.info("Finished {}: {} statements", file.name(), file.position().statements());
    }
    (tracked.error == null ? metrics.filesFinished : metrics.filesSetAside).increment();
    metrics.filesPending.decrement();
    tracked.stage = Stage.FINISHED;
  }
}
