package io.github.jellykafka.benchmarks.kafka;

import static io.github.jellykafka.benchmarks.Setting.SIZES;
import static io.github.jellykafka.benchmarks.formats.Contender.BATCHES;
import static io.github.jellykafka.benchmarks.formats.Contender.RUNNING;
import static io.github.jellykafka.benchmarks.formats.Contender.SHARED;

import io.github.jellykafka.benchmarks.Setting;
import io.github.jellykafka.benchmarks.Suite;
import io.github.jellykafka.benchmarks.data.Dataset;
import io.github.jellykafka.benchmarks.data.Stretches;
import io.github.jellykafka.benchmarks.formats.Formats;
import io.github.jellykafka.benchmarks.report.Figures;
import io.github.jellykafka.benchmarks.report.Report;
import io.github.jellykafka.benchmarks.report.Table;
import io.github.jellykafka.benchmarks.report.Target;
import io.github.jellykafka.codec.RdfBatch;
import java.util.List;
import java.util.Map;

/** Throughput from a producer, through a broker, to a consumer. */
public final class BrokerSuite implements Suite {
  private static final int LEAD_IN = 100_000;
  private static final int PER_ROUND = 300_000;
  private static final int ROUNDS = 3;
  private static final int JENA_SHARE = 12;

  @Override
  public void run(Setting setting, Report report) {
    Figures speed = new Figures();
    Testbed testbed = setting.testbed();
    Formats formats = testbed.formats(setting.fastestPeer());
    // One round of everything goes first, to have the clients' and the broker's code compiled.
    for (Dataset dataset : setting.datasets()) {
      measure(setting, testbed, formats, dataset, 1, new Figures());
    }
    for (Dataset dataset : setting.datasets()) {
      measure(setting, testbed, formats, dataset, setting.rounds(ROUNDS), speed);
    }
    Table table =
        speed.table("Through a broker: million statements a second, by statements per record");
    report.chart("broker", table);
    report.add(table, Report.ONLY_BATCHES);
    Table each =
        new Table("Speed with shared tables over Jelly-JVM's, running", setting.datasetNames());
    speed.addRatiosTo(each, "batches", BATCHES, RUNNING, SIZES);
    report.add(
        speed.addRatiosTo(each, "quads", SHARED, RUNNING, SIZES),
        "On our side only the columns of quads use Jena nodes.");
    String what = "Producer, broker, consumer, on batches";
    Target.bySize(List.of(2.0, 3.0, 3.0), what, speed, BATCHES, RUNNING).forEach(report::add);
  }

  private static void measure(
      Setting setting,
      Testbed testbed,
      Formats formats,
      Dataset dataset,
      int rounds,
      Figures speed) {
    Stretches stream =
        Stretches.of(dataset, setting.scaled(LEAD_IN), setting.scaled(PER_ROUND), rounds);
    Map<Integer, List<List<RdfBatch>>> parsed = stream.parsed(SIZES);
    setting.settle();
    try (Pipe pipe = new Pipe(testbed, Pipe.BULK, List.of())) {
      for (int size : SIZES) {
        new Race(pipe, formats, JENA_SHARE, parsed).run(dataset, stream, size, size, speed);
      }
    }
  }
}
