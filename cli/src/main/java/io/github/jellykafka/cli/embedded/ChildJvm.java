package io.github.jellykafka.cli.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A Java program in a process that cannot outlive this one, and that can be started again. */
public final class ChildJvm implements AutoCloseable {
  /** Options for a JVM that should start quickly and take little processor time. */
  public static final List<String> LIGHT = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

  private static final Duration PATIENCE = Duration.ofMinutes(3);
  private static final Duration POLL = Duration.ofMillis(100);
  private static final int LOG_LINES_IN_ERROR = 30;

  private final String name;
  private final Path directory;
  private final Path logFile;
  private final List<String> command = new ArrayList<>();
  private volatile @Nullable Process process;
  private boolean closed;

  /**
   * Describes the program, which {@link #start} starts.
   *
   * @param name what messages call it
   * @param directory where its log and temporary files go
   * @param mainAndArguments its main class, then that class's arguments
   */
  public ChildJvm(
      String name,
      Path directory,
      String classPath,
      List<String> jvmOptions,
      List<String> mainAndArguments) {
    this.name = name;
    this.directory = directory.toAbsolutePath();
    this.logFile = this.directory.resolve(name + ".log");
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    // The last two keep a killed JVM from leaving files in the system's temporary folder.
    command.addAll(
        List.of(
            "-Dfile.encoding=UTF-8",
            "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
            "-XX:+ExitOnOutOfMemoryError",
            "-XX:-UsePerfData",
            "-Djava.io.tmpdir=" + this.directory));
    command.addAll(jvmOptions);
    command.addAll(
        List.of("-cp", this.directory.resolve("tether") + File.pathSeparator + classPath));
    command.add(Tether.class.getName());
    command.addAll(mainAndArguments);
  }

  /** The class path of every jar in a folder. */
  public static String jarsIn(Path folder) {
    return folder.toAbsolutePath() + File.separator + "*";
  }

  /** Starts the process, unless it is running, and returns at once. */
  public synchronized void start() {
    if (closed) {
      throw new IllegalStateException("The " + name + " has been shut down");
    }
    if (isAlive()) {
      return;
    }
    try {
      copyTether();
      process =
          new ProcessBuilder(command)
              .redirectErrorStream(true)
              .redirectOutput(ProcessBuilder.Redirect.appendTo(logFile.toFile()))
              .start();
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot start the " + name + ": " + e.getMessage(), e);
    }
  }

  /** Waits for a condition. If the process ends or takes minutes, fails with the end of its log. */
  public void awaitReady(BooleanSupplier ready) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!ready.getAsBoolean()) {
      checkAlive();
      if (System.nanoTime() - deadline > 0 || Thread.currentThread().isInterrupted()) {
        kill();
        throw failure("did not become ready");
      }
      LockSupport.parkNanos(POLL.toNanos());
    }
  }

  /** Fails with the end of the log if the process has ended. */
  public void checkAlive() {
    Process current = process;
    if (current != null && !current.isAlive()) {
      throw failure("ended with exit code " + current.exitValue());
    }
  }

  public boolean isAlive() {
    Process current = process;
    return current != null && current.isAlive();
  }

  /** Sends SIGTERM and waits for the process to end. */
  public synchronized void stop() {
    Process current = process;
    if (current != null) {
      // Through the handle, since Process.destroy() also cuts the tether.
      current.toHandle().destroy();
      current.onExit().completeOnTimeout(current, PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
      kill();
    }
  }

  /** Sends SIGKILL and waits for the process to end. */
  public synchronized void kill() {
    Process current = process;
    if (current != null) {
      current.destroyForcibly().onExit().join();
    }
  }

  /** All that the program has printed, over all its starts. */
  public String log() {
    try {
      return new String(Files.readAllBytes(logFile), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Kills the process for good. */
  @Override
  public synchronized void close() {
    closed = true;
    kill();
  }

  private IllegalStateException failure(String what) {
    List<String> lines = log().lines().filter(line -> !line.startsWith("\tat ")).toList();
    List<String> last = lines.subList(Math.max(0, lines.size() - LOG_LINES_IN_ERROR), lines.size());
    return new IllegalStateException(
        "The " + name + " " + what + ". Its log ends:\n" + String.join("\n", last));
  }

  private void copyTether() throws IOException {
    String classFile = Tether.class.getName().replace('.', '/') + ".class";
    Path copy = directory.resolve("tether").resolve(classFile);
    Files.createDirectories(copy.getParent());
    try (InputStream in = requireNonNull(Tether.class.getResourceAsStream("/" + classFile))) {
      Files.copy(in, copy, StandardCopyOption.REPLACE_EXISTING);
    }
  }
}
