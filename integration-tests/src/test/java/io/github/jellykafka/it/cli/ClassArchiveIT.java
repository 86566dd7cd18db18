package io.github.jellykafka.it.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.jellykafka.it.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive of classes from which the command starts. It must never show, or be in the way. */
class ClassArchiveIT {
  private static final String STATEMENT = "<urn:x:s> <urn:x:p> <urn:x:o> .\n";

  @TempDir Path folder;

  @BeforeEach
  void writeInput() throws IOException {
    Files.writeString(folder.resolve("in.nt"), STATEMENT);
  }

  @Test
  void firstRunsMakeOneArchiveWhichIsUsedUnlessItIsDamaged() throws IOException {
    Path cache = folder.resolve("my cache");
    try (Program one = convert(cache, "");
        Program other = convert(cache, "")) {
      assertPrintsOnlyTheStatement(one);
      assertPrintsOnlyTheStatement(other);
    }
    Path archive = awaitOneArchive(cache);

    assertPrintsOnlyTheStatement(convert(cache, "-Xlog:class+load:file=classes.log"));
    assertThat(folder.resolve("classes.log")).content().contains("ConvertCommand source: shared");

    byte[] whole = Files.readAllBytes(archive);
    byte[] zeroed = whole.clone();
    Arrays.fill(zeroed, whole.length / 4, whole.length / 2, (byte) 0);
    for (byte[] damaged : List.of(zeroed, Arrays.copyOf(whole, whole.length / 2))) {
      Files.delete(archive);
      Files.write(archive, damaged);
      assertPrintsOnlyTheStatement(convert(cache, ""));
    }
    assertThat(Files.size(awaitOneArchive(cache))).isGreaterThan(whole.length / 2);
  }

  @Test
  void runsWhereNoCacheCanBeMade() {
    assertPrintsOnlyTheStatement(convert(folder.resolve("in.nt"), ""));
  }

  private Program convert(Path cache, String options) {
    Map<String, String> environment =
        Map.of("XDG_CACHE_HOME", cache.toString(), "JELLY_KAFKA_OPTS", options);
    return Program.start(folder, environment, JellyKafka.SCRIPT, "convert", "in.nt", "-");
  }

  private static void assertPrintsOnlyTheStatement(Program program) {
    try (program) {
      assertThat(program.await()).isEqualTo(new Program.Result(0, STATEMENT, ""));
    }
  }

  /** The archive is made in the background, where a draft shows that the work goes on. */
  private static Path awaitOneArchive(Path cache) {
    return await()
        .pollDelay(Duration.ofSeconds(1))
        .atMost(Duration.ofMinutes(3))
        .until(() -> filesIn(cache.resolve("jelly-kafka")), ClassArchiveIT::isOneArchive)
        .get(0);
  }

  private static boolean isOneArchive(List<Path> files) {
    return files.size() == 1 && files.get(0).toString().endsWith(".jsa");
  }

  private static List<Path> filesIn(Path cache) throws IOException {
    try (Stream<Path> files = Files.list(cache)) {
      return files.toList();
    }
  }
}
