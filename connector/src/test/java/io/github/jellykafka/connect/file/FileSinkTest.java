package io.github.jellykafka.connect.file;

import static io.github.jellykafka.connect.file.SinkRun.PARTITION;
import static io.github.jellykafka.connect.file.SinkRun.record;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.jellykafka.rdf.RdfInput;
import io.github.jellykafka.rdf.RdfSyntax;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.jena.sparql.core.Quad;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.connect.sink.SinkRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileSinkTest {
  private static final String NAMED = "<a:g> { <a:s> <a:p> 1 }";

  @TempDir Path directory;

  private List<Path> files() throws IOException {
    try (Stream<Path> entries = Files.list(directory)) {
      return entries.filter(Files::isRegularFile).sorted().toList();
    }
  }

  /** The offsets of the records in the visible files. */
  private List<Long> written() throws IOException {
    List<Long> offsets = new ArrayList<>();
    for (Path file : files()) {
      RdfInput.of(RdfSyntax.byFileName(file.toString()).orElseThrow())
          .keepingLabels()
          .parse(
              file,
              batch -> {
                for (Quad quad : batch.quads()) {
                  assertThat(quad.getSubject().getBlankNodeLabel()).isEqualTo("b");
                  offsets.add(Long.parseLong(quad.getObject().getLiteralLexicalForm()));
                }
              });
    }
    return offsets;
  }

  private static List<Long> range(long from, long to) {
    return LongStream.range(from, to).boxed().toList();
  }

  @ParameterizedTest
  @CsvSource({
    "jelly, none, jelly",
    "jelly, zstd, jelly.zst",
    "nquads, gzip, nq.gz",
    "ntriples, none, nt",
    "trig, bzip2, trig.bz2",
    "turtle, xz, ttl.xz"
  })
  void showsAndCommitsOnlyWholeFiles(String format, String compression, String extension)
      throws IOException {
    try (SinkRun run =
        new SinkRun(
            directory, "format=" + format, "compression=" + compression, "roll.records=3")) {
      assertThat(run.put(10, 17).committable()).isEqualTo(16);
      assertThat(files())
          .map(file -> file.getFileName().toString())
          .containsExactly(
              "t+0+0000000000000000010." + extension, "t+0+0000000000000000013." + extension);
      assertThat(written()).isEqualTo(range(10, 16));
      assertThat(Metrics.read("file-sink", "n-0", "statements-written")).isEqualTo(6);
    }
    assertThat(written()).isEqualTo(range(10, 17));
  }

  @ParameterizedTest
  @CsvSource({"roll.bytes=32", "roll.statements=2"})
  void rollsBySizeAndStatements(String setting) throws IOException {
    try (SinkRun run = new SinkRun(directory, setting)) {
      assertThat(run.put(0, 5).committable()).isEqualTo(4);
      assertThat(files()).hasSize(2);
    }
  }

  @Test
  void rollsByAgeAndIdlenessWithoutNewRecords() throws IOException {
    try (SinkRun run = new SinkRun(directory, "roll.interval.ms=100", "roll.idle.ms=70")) {
      assertThat(run.put(0, 1).timeout).isEqualTo(70);
      run.now = 60;
      assertThat(run.put(1, 2).timeout).isEqualTo(40);
      assertThat(files()).isEmpty();
      run.now = 100;
      assertThat(run.put().committable()).isEqualTo(2);
      run.put(2, 3).now = 170;
      assertThat(run.put().committable()).isEqualTo(3);
      assertThat(files()).hasSize(2);
    }
  }

  @Test
  void holdsEachRecordOnceAcrossCrashesAndStalledOwners() throws IOException {
    Random random = new Random(1);
    long committed = 0;
    SinkRun stalled = null;
    long stalledAt = 0;
    for (int owner = 0; owner < 40; owner++) {
      SinkRun run = new SinkRun(directory, "roll.records=" + (2 + random.nextInt(6)));
      if (stalled != null) {
        stalled.put(stalledAt, stalledAt + 9).close();
      }
      stalledAt = committed + random.nextInt(20);
      run.put(committed, stalledAt);
      if (stalledAt > committed && random.nextBoolean()) {
        committed = run.committable();
      }
      assertThat(written())
          .isEqualTo(range(0, written().size()))
          .hasSizeGreaterThanOrEqualTo((int) committed);
      stalled = run;
    }
    stalled.close();
    assertThat(committed).isPositive();
  }

  @Test
  void aFencedTaskCommitsNothingAndGoesBack() throws IOException {
    try (SinkRun first = new SinkRun(directory, "roll.records=3")) {
      first.put(0, 2);
      new SinkRun(directory).close();
      assertThat(first.put(2, 5).committable()).isZero();
      assertThat(first.rewoundTo).isZero();
      assertThat(files()).isEmpty();
      assertThat(first.put(0, 3).committable()).isEqualTo(3);
    }
    assertThat(written()).isEqualTo(range(0, 3));
  }

  @Test
  void recoversFromTheStateOfTheFirstRelease() throws IOException {
    Path state = directory.resolve(".jelly-kafka/n/t+0");
    Path staging = Files.createDirectories(state.resolve("crashed"));
    Files.writeString(
        state.resolve("position"),
        "next.offset=1\nmax.timestamp=0\nlast.file=t+0+0000000000000000000.nt\n");
    Files.writeString(staging.resolve("t+0+0000000000000000000.nt"), "_:b <a:p> \"0\" .\n");
    Files.writeString(staging.resolve("t+0+0000000000000000001.nt"), "_:b <a:p> \"1");
    new SinkRun(directory).put(0, 3).close();
    assertThat(written()).isEqualTo(range(0, 3));
    assertThat(state.toFile().list()).containsExactly("position");
  }

  @Test
  void theStateOfTheFirstReleaseStillShowsATopicWithOlderTimestamps() throws IOException {
    Files.writeString(
        Files.createDirectories(directory.resolve(".jelly-kafka/n/t+0")).resolve("position"),
        "next.offset=2\nmax.timestamp=50\nlast.file=t+0+0000000000000000000.nt\n");
    try (SinkRun run = new SinkRun(directory)) {
      assertThatThrownBy(() -> run.put(0, 3)).hasMessageContaining("created anew");
    }
  }

  @Test
  void repeatsNothingWhenFilesHaveBeenTakenAway() throws IOException {
    new SinkRun(directory).put(0, 2).close();
    Files.delete(files().get(0));
    new SinkRun(directory).put(0, 3).close();
    assertThat(written()).containsExactly(2L);
  }

  @Test
  void noticesATopicThatWasCreatedAnew() {
    new SinkRun(directory).put(0, 2).close();
    try (SinkRun run = new SinkRun(directory)) {
      assertThatThrownBy(() -> run.put(record(0, 99, "<a:s> <a:p> 1 .")))
          .hasMessageContaining("created anew");
    }
  }

  @Test
  void skipsNoRecordOfAnotherTopicWhateverItsTimestamps() {
    Random random = new Random(2);
    for (int round = 0; round < 60; round++) {
      Path folder = directory.resolve("round" + round);
      int old = 2 + random.nextInt(8);
      new SinkRun(folder, "roll.records=3").put(texts(old, -1)).close();
      // The new topic differs in one record, or ends early.
      int length = 1 + random.nextInt(12);
      SinkRecord[] anew = texts(length, random.nextInt(old));
      try (SinkRun run = new SinkRun(folder)) {
        assertThatThrownBy(
                () -> {
                  run.put(anew).now = 60_000;
                  run.put();
                })
            .hasMessageContaining("created anew");
        assertThat(run.committable()).isZero();
      }
    }
  }

  @Test
  void repeatsThatCompactionHasThinnedAreStillRepeats() throws IOException {
    new SinkRun(directory, "roll.records=3").put(0, 6).close();
    new SinkRun(directory).put(record(0), record(2), record(5), record(6)).close();
    new SinkRun(directory, "roll.records=9").put(7, 10).close();
    new SinkRun(directory).put(record(8), record(10)).close();
    assertThat(written()).isEqualTo(range(0, 11));
  }

  @Test
  void theTrailInAPositionStaysTheSame() throws IOException {
    new SinkRun(directory).put(texts(2, -1)).close();
    assertThat(directory.resolve(".jelly-kafka/n/t+0/position"))
        .content()
        .contains("trail=2 0 6018027443107716214 -392661749482594672 5625365693625121542\n");
  }

  @Test
  void oneResetAfterARecreatedTopicCoversPartitionsWithoutOffsets() throws IOException {
    SinkRun first = new SinkRun(directory).put(0, 2);
    first.close();
    noticesATopicThatWasCreatedAnew();
    Files.delete(files().get(0));

    new RdfFileSinkConnector()
        .alterOffsets(first.props, Collections.singletonMap(new TopicPartition("t", 1), null));
    new SinkRun(directory).put(0, 3).close();
    assertThat(written()).isEqualTo(range(0, 3));
  }

  /** Records of text with one timestamp, of which the one at this offset is changed. */
  private static SinkRecord[] texts(int count, int changed) {
    return IntStream.range(0, count)
        .mapToObj(
            i ->
                new SinkRecord(
                    "t",
                    0,
                    null,
                    null,
                    null,
                    "<a:s> <a:p> " + (i == changed ? -1 : i) + " .",
                    i,
                    7L,
                    TimestampType.CREATE_TIME))
        .toArray(SinkRecord[]::new);
  }

  @Test
  void afterAResetWritesAgainButNeverOverwrites() throws IOException {
    SinkRun first = new SinkRun(directory).put(0, 2);
    first.close();
    new RdfFileSinkConnector().alterOffsets(first.props, Map.of(PARTITION, 0L));
    try (SinkRun run = new SinkRun(directory)) {
      assertThatThrownBy(() -> run.put(0, 3)).hasMessageContaining("never overwritten");
      assertThat(run.committable()).isZero();
    }
    Files.delete(files().get(0));
    new SinkRun(directory).put(0, 3).close();
    assertThat(written()).isEqualTo(range(0, 3));
  }

  @Test
  void aDeadLetterQueueIsRefusedWhereItsFailuresCannotBeSeen() {
    assertThatThrownBy(
            () ->
                new SinkRun(
                    directory,
                    "name=unwatched",
                    "errors.tolerance=all",
                    "errors.deadletterqueue.topic.name=dead"))
        .hasMessageContaining("metric.reporters");
  }

  @Test
  void aNamedGraphStopsATriplesSinkAfterWhatCameBefore() throws IOException {
    try (SinkRun run = new SinkRun(directory)) {
      assertThatThrownBy(() -> run.put(record(0), record(1, 1, NAMED), record(2)))
          .hasMessageContainingAll("t-0 offset 1", "named graph a:g");
    }
    assertThat(written()).containsExactly(0L);
  }

  @ParameterizedTest
  @CsvSource({"format=turtle, " + NAMED, "format=jelly, <a:s> <a:p> \"x\"@ar--rtl ."})
  void sendsOnlyTheBadRecordToTheDeadLetterQueue(String format, String bad) throws IOException {
    try (SinkRun run =
        new SinkRun(directory, format, "jelly.version=1.1", "errors.tolerance=all")) {
      run.put(record(0), record(1, 1, bad), record(2, 2, null), record(3));
      assertThat(run.deadLetters).containsExactly(1L);
    }
    assertThat(written()).containsExactly(0L, 3L);
  }
}
