package io.github.jellykafka.it.install;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.jellykafka.it.Program;
import io.github.jellykafka.it.Project;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The two ways to get the command: its archive, and a clone. */
class CommandArchiveIT {
  @TempDir Path folder;

  @Test
  void theArchiveRunsFromAnywhereThroughALink() throws IOException {
    Archives.assumeFullBuild();
    String name = "jelly-kafka-" + Project.version();
    Path archive = Project.root().resolve("cli/target/" + name + ".zip");
    Path home = Archives.unzip(archive, folder.resolve("my tools")).resolve(name);
    Path link =
        Files.createSymbolicLink(
            folder.resolve("jk"), folder.relativize(home.resolve("bin/jelly-kafka")));

    assertLoadsTheSample(Program.run(folder, link, "run"));
    assertThat(home.resolve("lib/THIRD-PARTY.txt")).content().contains("picocli");
    assertThat(home.resolve("kafka/THIRD-PARTY.txt")).content().contains("scala-library");
  }

  @Test
  void aCloneBuildsItselfOnFirstUseAndAfterAChange() throws IOException {
    Program.assumeInstalled("git");
    assumeTrue(Files.exists(Project.root().resolve(".git")), "Needs a git checkout");
    Program.run(folder, "git", "clone", "--depth=1", Project.root().toUri(), "my clone")
        .succeeded();
    Path clone = folder.resolve("my clone");

    Program.Result first = inClone(clone, "run");
    assertThat(first.err()).contains("Building");
    assertLoadsTheSample(first);

    Program.Result second = inClone(clone, "--version").succeeded();
    assertThat(second.out()).isEqualToIgnoringNewLines("jelly-kafka " + Project.version());
    assertThat(second.err()).isEmpty();

    Path source = clone.resolve("proto/src/main/java/io/github/jellykafka/codec/RdfBatch.java");
    Files.writeString(source, "not Java", StandardOpenOption.APPEND);
    Program.Result third = inClone(clone, "--version");
    assertThat(third.err()).contains("the build failed", "RdfBatch.java");
    assertThat(third.exitCode()).isOne();
  }

  private static Program.Result inClone(Path clone, String argument) {
    Map<String, String> environment =
        Map.of("PATH", Maven.BIN + File.pathSeparator + System.getenv("PATH"));
    try (Program program = Program.start(clone, environment, "bin/jelly-kafka", argument)) {
      return program.await();
    }
  }

  private static void assertLoadsTheSample(Program.Result result) {
    assertThat(result.succeeded().out())
        .contains("Moved 101 statements", "holds 101 distinct statements")
        .containsPattern("sosa/resultTime> +\\| 12 ");
  }
}
