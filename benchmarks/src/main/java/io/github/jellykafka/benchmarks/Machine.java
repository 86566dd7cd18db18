package io.github.jellykafka.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Says where figures were measured. */
final class Machine {
  private static final Path CPU_INFO = Path.of("/proc/cpuinfo");

  private Machine() {}

  static String describe() throws IOException {
    Matcher model =
        Pattern.compile("model name\\s*: (.*)")
            .matcher(Files.exists(CPU_INFO) ? Files.readString(CPU_INFO) : "");
    return String.format(
        Locale.ROOT,
        "%d cores of %s, %s, Java %s",
        Runtime.getRuntime().availableProcessors(),
        model.find() ? model.group(1) : System.getProperty("os.arch"),
        System.getProperty("os.name"),
        System.getProperty("java.version"));
  }
}
