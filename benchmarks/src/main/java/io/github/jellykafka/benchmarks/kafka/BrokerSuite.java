package io.github.jellykafka.benchmarks.kafka;

import static io.github.jellykafka.benchmarks.Setting.SIZES;
import static io.github.jellykafka.benchmarks.formats.Contender.NQUADS;
import static io.github.jellykafka.benchmarks.formats.Contender.PER_RECORD;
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
import java.util.List;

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
    report.add(table);
    Table each = new Table("Speed with shared tables over the peers'", setting.datasetNames());
    speed.addRatiosTo(each, "per record,", SHARED, PER_RECORD, List.of(10));
    speed.addRatiosTo(each, "running,", SHARED, RUNNING, List.of(100, 1000));
    report.add(speed.addRatiosTo(each, "N-Quads,", SHARED, NQUADS, SIZES));

    String what = "Producer, broker, consumer, ";
    report.add(Target.atLeast(3, what + 10, PER_RECORD, speed.ratio(SHARED, PER_RECORD, 10)));
    for (int size : List.of(100, 1000)) {
      report.add(Target.atLeast(2, what + size, RUNNING, speed.ratio(SHARED, RUNNING, size)));
    }
    for (int size : SIZES) {
      report.add(Target.atLeast(12, what + size, NQUADS, speed.ratio(SHARED, NQUADS, size)));
    }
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
    setting.settle();
    try (Pipe pipe = new Pipe(testbed, Pipe.BULK, List.of())) {
      for (int size : SIZES) {
        new Race(pipe, formats, JENA_SHARE).run(dataset, stream, size, size, speed);
      }
    }
  }
}
