package io.github.jellykafka.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.Arrays;
import java.util.List;

/** Runs another program to its end. A script of ours gets the Java that runs the benchmark. */
public final class Program {
  private Program() {}

  /** Fails with what the program has printed as errors, unless it succeeds. */
  public static void run(Object... command) throws IOException {
    runInto(Redirect.DISCARD, command);
  }

  /** The same, with a place for its standard output. */
  public static void runInto(Redirect output, Object... command) throws IOException {
    List<String> words = Arrays.stream(command).map(Object::toString).toList();
    ProcessBuilder builder = new ProcessBuilder(words).redirectOutput(output);
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    Process process = builder.start();
    process.getOutputStream().close();
    String errors = new String(process.getErrorStream().readAllBytes(), UTF_8);
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException(words.get(0) + " failed: " + errors.strip());
    }
  }
}
