package io.github.jellykafka.connect.file;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.jena.sparql.core.Quad;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a task does as files come, change and go. */
class SourceLifecycleTest {
  @TempDir Path directory;
  private Path file;

  @BeforeEach
  void writeFile() throws IOException {
    file = Files.writeString(directory.resolve("a.nt"), line("1"));
  }

  private static String line(String value) {
    return "_:b <a:p> \"" + value + "\" .\n";
  }

  private static List<String> values(SourceRun run) {
    return run.quads().stream().map(quad -> quad.getObject().getLiteralLexicalForm()).toList();
  }

  private void drop(String name, String text) throws IOException {
    Path hidden = Files.writeString(directory.resolve(".incoming"), text);
    Files.move(hidden, FileNames.path("test", directory + "/" + name), ATOMIC_MOVE);
  }

  @Test
  void watchesForNewReplacedAndGrownFiles() throws IOException {
    try (SourceRun run = new SourceRun(directory, "files.watch=true").start()) {
      run.pollUntil(() -> run.records.size() == 1);
      Files.writeString(file, line("2"), APPEND);
      run.pollUntil(() -> run.records.size() == 2);
      drop("a.nt", line("3"));
      run.pollUntil(() -> run.records.size() == 3);
      drop("b.nt", line("4"));
      run.pollUntil(() -> run.records.size() == 4);
      assertThat(values(run)).containsExactly("1", "2", "3", "4");
      List<Quad> quads = run.quads();
      assertThat(quads.get(0).getSubject())
          .isEqualTo(quads.get(1).getSubject())
          .isNotEqualTo(quads.get(2).getSubject());
    }
  }

  @Test
  void goesByContentNotByTimes() throws IOException {
    List<SourceRecord> first;
    try (SourceRun run = new SourceRun(file).start().finish()) {
      first = run.records;
    }
    FileTime modified = Files.getLastModifiedTime(file);
    Files.setLastModifiedTime(file, FileTime.fromMillis(0));
    try (SourceRun touched = new SourceRun(file).startAfter(first).finish()) {
      assertThat(touched.records).isEmpty();
    }
    Files.setLastModifiedTime(Files.writeString(file, line("2")), modified);
    try (SourceRun replaced = new SourceRun(file).startAfter(first).finish()) {
      assertThat(values(replaced)).containsExactly("2");
    }
  }

  @Test
  void waitsForAFileToSettleWhateverItsTimesSay() throws Exception {
    Files.setLastModifiedTime(file, FileTime.fromMillis(0));
    try (SourceRun run = new SourceRun(file, "files.settle.ms=3600000").start()) {
      run.pollUntil(() -> run.metric("files-pending") == 1);
      assertThat(run.task.poll()).isNull();
      assertThat(run.records).isEmpty();
    }
  }

  @Test
  void aFileOverwrittenWhileItIsReadStartsOver() throws IOException {
    // More than the queue holds, so the reader stalls half-way until the test polls.
    int lines = 2000;
    String padding = "x".repeat(30_000);
    Files.writeString(file, line("old" + padding).repeat(lines));
    try (SourceRun run = new SourceRun(file, "files.settle.ms=200").start()) {
      run.pollUntil(() -> !run.records.isEmpty());
      Files.writeString(file, line("new" + padding).repeat(lines));
      List<Quad> quads = run.finish().quads();
      List<Quad> old = quads.subList(0, quads.size() - lines);
      assertThat(old.stream().distinct().map(quad -> quad.getObject().getLiteralLexicalForm()))
          .containsExactly("old" + padding);
      assertThat(quads.subList(old.size(), quads.size()).stream().distinct())
          .singleElement()
          .satisfies(quad -> assertThat(quad.getSubject()).isNotEqualTo(old.get(0).getSubject()));
    }
  }

  @Test
  void movesAFileOnlyWhenEveryRecordIsAcknowledged() throws Exception {
    Files.writeString(file, line("2"), APPEND);
    Path done = Files.createDirectory(directory.resolve("done"));
    Files.writeString(done.resolve("a.nt"), "earlier");
    try (SourceRun run =
        new SourceRun(
            directory,
            "record.max.statements=1",
            "files.after.read=move",
            "files.done.directory=" + done)) {
      run.acknowledging = false;
      run.start().pollUntil(() -> run.records.size() == 2);
      run.acknowledge(run.records.get(1));
      assertThat(run.task.poll()).isNull();
      assertThat(file).exists();
      run.acknowledge(run.records.get(0));
      run.finish();
      assertThat(run.metric("statements-sent")).isEqualTo(2);
    }
    assertThat(file).doesNotExist();
    assertThat(done.resolve("a.nt")).hasContent("earlier");
    assertThat(done.resolve("2-a.nt")).hasContent(line("1") + line("2"));
  }

  @Test
  void aDeletedFileThatComesBackIsReadAgain() throws IOException {
    try (SourceRun run = new SourceRun(directory, "files.watch=true", "files.after.read=delete")) {
      run.start().pollUntil(() -> Files.notExists(file));
      drop("a.nt", line("1"));
      run.pollUntil(() -> Files.notExists(file));
      assertThat(values(run)).containsExactly("1", "1");
    }
  }

  @Test
  void aWatchedFileWithNoBytesIsStillToBeWritten() throws IOException {
    drop("0.nt", "");
    try (SourceRun run = new SourceRun(directory, "files.watch=true", "files.after.read=delete")) {
      run.start().pollUntil(() -> Files.notExists(file));
      assertThat(run.records).hasSize(1);
      assertThat(directory.resolve("0.nt")).exists();
    }
  }

  @Test
  void finishesADeletionThatACrashInterrupted() {
    List<SourceRecord> sent;
    try (SourceRun run = new SourceRun(file).start().finish()) {
      sent = run.records;
    }
    try (SourceRun run = new SourceRun(file, "files.after.read=delete").startAfter(sent).finish()) {
      assertThat(run.records).isEmpty();
    }
    assertThat(file).doesNotExist();
  }

  @Test
  void keepsAFileThatAnOperatorSkips() {
    try (SourceRun run = new SourceRun(file, "files.after.read=delete")) {
      run.offsets.put(Map.of("file", file.toUri().toString()), Map.of("done", true));
      assertThat(run.start().finish().records).isEmpty();
    }
    assertThat(file).exists();
  }

  @Test
  void setsBadFilesAsideAndGoesOn() throws IOException {
    drop("0 bad é.nt", line("0") + "<a:s> oops\n");
    drop("1.nt.gz", "not gzip");
    Path errors = directory.resolve("errors");
    try (SourceRun run =
        new SourceRun(directory, "files.on.error=set_aside", "files.error.directory=" + errors)) {
      assertThat(values(run.start().finish())).containsExactly("1");
      assertThat(run.metric("files-set-aside")).isEqualTo(2);
    }
    assertThat(FileNames.path("test", errors + "/0 bad é.nt")).exists();
    assertThat(Files.readString(FileNames.path("test", errors + "/0 bad é.nt.error")))
        .contains("0 bad é.nt: line 2, column 7");
    assertThat(errors.resolve("1.nt.gz.error")).content().contains("gzip");
  }

  @Test
  void triesASetAsideFileAgainWhenItChanges() throws IOException {
    drop("a.nt", "oops");
    try (SourceRun run = new SourceRun(file, "files.watch=true", "files.on.error=set_aside")) {
      run.start().pollUntil(() -> run.metric("files-set-aside") == 1);
      drop("a.nt", line("fixed"));
      run.pollUntil(() -> !run.records.isEmpty());
      assertThat(values(run)).containsExactly("fixed");
    }
  }

  @Test
  void eachFileGoesToExactlyOneTask() throws IOException {
    for (int i = 2; i <= 30; i++) {
      drop(i + ".nt", line("" + i));
    }
    List<String> all = new ArrayList<>();
    for (int index = 0; index < 3; index++) {
      try (SourceRun run = new SourceRun(directory, "task.count=3", "task.index=" + index)) {
        assertThat(values(run.start().finish())).isNotEmpty();
        all.addAll(values(run));
      }
    }
    assertThat(all).hasSize(30).doesNotHaveDuplicates();
  }
}
