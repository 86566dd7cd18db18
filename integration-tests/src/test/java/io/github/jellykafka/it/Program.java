package io.github.jellykafka.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** An outside program that a test runs. Closing it kills it and all that it has started. */
public record Program(Process process, Path outFile, Path errFile) implements AutoCloseable {

  /** How a program ended, and what it printed. */
  public record Result(int exitCode, String out, String err) {

    public Result succeeded() {
      assertThat(exitCode).as("exit code, after%n%s%s", out, err).isZero();
      return this;
    }

    /** Asserts the exit code, and that standard error has these words and no stack trace. */
    public void failed(int expectedCode, String... words) {
      assertThat(err).contains(words).doesNotContain("\tat ");
      assertThat(exitCode).isEqualTo(expectedCode);
    }
  }

  /** Starts a command in a folder, with this JVM's Java. Nested lists of words are flattened. */
  public static Program start(Path folder, Map<String, String> environment, Object... command) {
    try {
      Path logs =
          Files.createDirectories(Project.root().resolve("integration-tests/target/programs"));
      Path out = Files.createTempFile(logs, "program", ".out");
      Path err = Files.createTempFile(logs, "program", ".err");
      ProcessBuilder builder =
          new ProcessBuilder(words(command))
              .directory(folder.toFile())
              .redirectOutput(out.toFile())
              .redirectError(err.toFile());
      builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
      builder.environment().putAll(environment);
      return new Program(builder.start(), out, err);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static Result run(Path folder, Object... command) {
    try (Program program = start(folder, Map.of(), command)) {
      return program.await();
    }
  }

  public static Path java() {
    return Path.of(System.getProperty("java.home"), "bin", "java");
  }

  /** Skips the test unless a program of this name is on the PATH. */
  public static void assumeInstalled(String name) {
    assumeTrue(
        Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
            .anyMatch(folder -> Files.isExecutable(Path.of(folder, name))),
        "Needs " + name + " on the PATH");
  }

  public static List<String> words(Object... command) {
    return Arrays.stream(command)
        .flatMap(word -> word instanceof List<?> list ? list.stream() : Stream.of(word))
        .map(Object::toString)
        .toList();
  }

  /** Ends the program's input, and waits for the program. */
  public Result await() {
    try {
      process.getOutputStream().close();
      assertThat(process.waitFor(8, TimeUnit.MINUTES)).as("ended in time").isTrue();
      return new Result(process.exitValue(), Files.readString(outFile), Files.readString(errFile));
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Waits until the running program has printed this, and returns all that it has printed. */
  public String awaitOutput(String text) {
    return Cluster.await()
        .until(
            () -> {
              assertThat(process.isAlive()).as("running: %s", Files.readString(errFile)).isTrue();
              return Files.readString(outFile);
            },
            out -> out.contains(text));
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly();
  }
}
