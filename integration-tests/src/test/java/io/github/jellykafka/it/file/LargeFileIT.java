package io.github.jellykafka.it.file;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.cli.embedded.Installation;
import io.github.jellykafka.cli.embedded.Worker;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.it.Deployed;
import io.github.jellykafka.it.Topics;
import io.github.jellykafka.rdf.Compression;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A file many times the size of the heap. {@code -Dfiles.soak} makes it 5 GB through 256 MB. */
class LargeFileIT {
  private static final boolean SOAK = Boolean.getBoolean("files.soak");
  private static final long BYTES = SOAK ? 5L << 30 : 300L << 20;

  @TempDir Path directory;
  private long compared;
  private String scope;

  /** Every subject and blank node is new, so nothing may be remembered about them. */
  private static String line(long number, String scope) {
    return "<http://example.org/observation/"
        + number
        + "> <http://example.org/property/"
        + number % 50
        + (number % 2 == 0 ? "> _:" + scope + "n" + number : "> \"reading " + number + "\"@en")
        + " <http://example.org/graph/"
        + number / 100
        + "> .";
  }

  @Test
  @Timeout(value = 40, unit = MINUTES)
  void passesThroughASmallHeapUnchanged() throws IOException {
    Path file = directory.resolve("large.nq");
    Path out = directory.resolve("out");
    long statements = write(file, BYTES);
    String topic = Topics.shared().create("large", 1);
    try (Worker worker = Cluster.newWorker(smallHeap(), Cluster.broker(), Map.of());
        Deployed source = FileConnectors.source(worker, file, topic);
        Deployed sink =
            FileConnectors.sink(
                worker, topic, out, "compression=zstd", "roll.statements=1000000")) {
      Set<Path> seen = new HashSet<>();
      while (compared < statements) {
        source.await(() -> FileConnectors.visible(out).size() > seen.size());
        for (Path written : FileConnectors.visible(out)) {
          if (seen.add(written)) {
            compare(written);
          }
        }
      }
      sink.awaitRunning();
      assertThat(compared).isEqualTo(statements);
      System.out.printf("%d statements, %d bytes%n", statements, Files.size(file));
    }
  }

  /** As when the broker stalls, the producer holds some 800,000 statements that it has not sent. */
  @Test
  void recordsThatWaitInTheProducerKeepOnlyTheirBytes() throws IOException {
    Path file = directory.resolve("large.nq");
    write(file, 300L << 20);
    String topic = Topics.shared().create("held", 1, Map.of("max.message.bytes", "32000000"));
    Map<String, String> holding =
        Map.of(
            "exactly.once.source.support", "disabled",
            "producer.linger.ms", "600000",
            "producer.delivery.timeout.ms", "700000",
            "producer.batch.size", "24000000",
            "producer.max.request.size", "32000000",
            "producer.buffer.memory", "48000000",
            "producer.compression.type", "none");
    try (Worker worker = Cluster.newWorker(smallHeap(), Cluster.broker(), holding);
        Deployed source = FileConnectors.source(worker, file, topic)) {
      source.await(() -> Topics.shared().endOffsets(topic).values().iterator().next() > 0);

      assertThat(Topics.shared().endOffsets(topic).values()).allMatch(records -> records > 750);
    }
  }

  private static Installation smallHeap() {
    return Cluster.installation(
        "-Xmx256m", "-XX:TieredStopAtLevel=4", "-XX:+ExitOnOutOfMemoryError");
  }

  private static long write(Path file, long size) throws IOException {
    long count = 0;
    try (Writer text = Files.newBufferedWriter(file)) {
      for (long bytes = 0; bytes < size; count++) {
        String line = line(count, "") + '\n';
        text.write(line);
        bytes += line.length();
      }
    }
    return count;
  }

  private void compare(Path file) throws IOException {
    try (BufferedReader lines =
        new BufferedReader(
            new InputStreamReader(
                Compression.ZSTD.decompress(Files.newInputStream(file)), StandardCharsets.UTF_8))) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        if (scope == null) {
          scope = line.replaceFirst(".* _:(.*)n0 .*", "$1");
        }
        assertThat(line).isEqualTo(line(compared++, scope));
      }
    }
  }
}
