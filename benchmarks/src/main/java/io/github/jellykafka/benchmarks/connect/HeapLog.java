package io.github.jellykafka.benchmarks.connect;

import io.github.jellykafka.benchmarks.Setting;
import io.github.jellykafka.benchmarks.report.Figures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A child JVM's log of garbage collections. */
final class HeapLog {
  private static final Pattern HEAP_AFTER = Pattern.compile("->(\\d+)M\\(");

  private final Path file;
  private int seen;

  HeapLog(Path folder) {
    file = folder.resolve("gc.log");
  }

  /** The options of this JVM, and one that writes the log. */
  List<String> jvmOptions() {
    List<String> options = new ArrayList<>(Setting.jvmOptions());
    options.add("-Xlog:gc:file=\"" + file + "\"");
    return options;
  }

  /** The median heap in MiB after the collections since the last call; NaN if there was none. */
  double heapSinceLastCall() throws IOException {
    List<Double> heaps =
        HEAP_AFTER
            .matcher(Files.readString(file))
            .results()
            .skip(seen)
            .map(found -> Double.valueOf(found.group(1)))
            .toList();
    seen += heaps.size();
    return Figures.quantile(heaps, 0.5);
  }
}
