package io.github.jellykafka.benchmarks.kafka;

import io.github.jellykafka.benchmarks.Setting;
import io.github.jellykafka.benchmarks.Suite;
import io.github.jellykafka.benchmarks.data.Dataset;
import io.github.jellykafka.benchmarks.data.Stretches;
import io.github.jellykafka.benchmarks.formats.Formats;
import io.github.jellykafka.benchmarks.formats.PeerTuning;
import io.github.jellykafka.benchmarks.report.Figures;
import io.github.jellykafka.benchmarks.report.Report;
import io.github.jellykafka.benchmarks.report.Table;
import io.github.jellykafka.cli.embedded.Installation;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Throughput when the producer and the consumer reach the broker over a slow link. */
public final class LinkSuite implements Suite {
  private static final long BITS_PER_SECOND = 50_000_000;
  private static final int SIZE = 100;
  private static final int LEAD_IN = 20_000;
  private static final int PER_ROUND = 30_000;
  private static final int JENA_SHARE = 5;

  /** A batch takes 5 ms on the link, so that the way up and the way down overlap. */
  private static final int BATCH_BYTES = 32 << 10;

  @Override
  public void run(Setting setting, Report report) throws IOException {
    Figures speed = new Figures();
    try (SlowLink link = new SlowLink(BITS_PER_SECOND);
        Testbed testbed =
            Testbed.behind(link, Installation.at(setting.checkout()), setting.folder("broker"))) {
      Formats formats = testbed.formats(PeerTuning.smallest());
      for (String compression : List.of("none", "zstd")) {
        Map<String, Object> producer =
            Map.of("batch.size", BATCH_BYTES, "linger.ms", 5, "compression.type", compression);
        try (Pipe pipe = new Pipe(testbed, producer, List.of())) {
          for (Dataset dataset : setting.datasets()) {
            Stretches stream =
                Stretches.of(
                    dataset, setting.scaled(LEAD_IN), setting.scaled(PER_ROUND), setting.rounds(1));
            String column = compression.equals("none") ? "uncompressed" : compression;
            new Race(pipe, formats, JENA_SHARE, Map.of()).run(dataset, stream, SIZE, column, speed);
          }
        }
      }
    }
    Table table = speed.table("Over 50 Mbit/s: million statements a second, 100 per record");
    report.chart("link", table);
    report.add(table, Report.ALL_NODES);
  }
}
