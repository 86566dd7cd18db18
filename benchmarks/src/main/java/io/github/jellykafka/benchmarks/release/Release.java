package io.github.jellykafka.benchmarks.release;

import io.github.jellykafka.benchmarks.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;

/**
 * Commit 4aad296, built from the git history.
 *
 * @param home its checkout, with its plugin and its command
 * @param version its classes in this JVM
 */
public record Release(Path home, Version version) {
  private static final String COMMIT = "4aad296";

  /** What tables call it. */
  public static final String NAME = "commit " + COMMIT;

  /** Builds it below a checkout's {@code target}, unless an earlier run has. */
  public static Release build(Path checkout) throws IOException {
    Path home = checkout.toAbsolutePath().resolve("benchmarks/target/" + COMMIT);
    if (!Files.exists(home)) {
      unpack(checkout, home);
    }
    // The command builds its checkout whenever that is needed.
    Program.run(home.resolve("bin/jelly-kafka"), "--version");
    return new Release(home, new ReleaseLoader(home).link());
  }

  /** The folder gets its name last, so that a run which is interrupted leaves no half of it. */
  private static void unpack(Path checkout, Path home) throws IOException {
    Path scratch = Files.createTempDirectory(Files.createDirectories(home.getParent()), COMMIT);
    try {
      Path archive = scratch.resolve("sources.tar");
      Program.run("git", "-C", checkout, "archive", "--prefix=sources/", "-o", archive, COMMIT);
      Program.run("tar", "-xf", archive, "-C", scratch);
      Files.move(scratch.resolve("sources"), home);
    } finally {
      PathUtils.deleteDirectory(scratch);
    }
  }
}
