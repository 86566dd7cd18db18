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

  /** The options of this JVM, these, and one that writes the log. */
  List<String> jvmOptions(List<String> more) {
    List<String> options = new ArrayList<>(Setting.jvmOptions());
    options.addAll(more);
    options.add("-Xlog:gc:file=\"" + file + "\"");
    return options;
  }

  /**
   * The least heap in MiB that a collection left, in the last quarter of those since the last call;
   * NaN if there was none. Queues fill and drain, but what grows with the input raises this floor.
   * The very last collection may have come after the job, and does not count.
   */
  double heapSinceLastCall() throws IOException {
    List<Double> heaps =
        HEAP_AFTER
            .matcher(Files.readString(file))
            .results()
            .skip(seen)
            .map(found -> Double.valueOf(found.group(1)))
            .toList();
    seen += heaps.size();
    int end = Math.max(0, heaps.size() - 1);
    return Figures.quantile(heaps.subList(3 * end / 4, end), 0);
  }
}
