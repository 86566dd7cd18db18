package io.github.jellykafka.benchmarks.kafka;

import static io.github.jellykafka.benchmarks.Setting.SIZES;
import static io.github.jellykafka.benchmarks.formats.Contender.BATCHES;
import static io.github.jellykafka.benchmarks.formats.Contender.PER_RECORD;
import static io.github.jellykafka.benchmarks.formats.Contender.SHARED;

import io.github.jellykafka.benchmarks.Setting;
import io.github.jellykafka.benchmarks.Suite;
import io.github.jellykafka.benchmarks.data.Dataset;
import io.github.jellykafka.benchmarks.data.Stretches;
import io.github.jellykafka.benchmarks.formats.Formats;
import io.github.jellykafka.benchmarks.report.Figures;
import io.github.jellykafka.benchmarks.report.Report;
import io.github.jellykafka.benchmarks.report.Target;
import java.io.IOException;
import java.util.List;

/** One Streams topology, on our serde and on a per-record Jelly-JVM serde. */
public final class StreamsSuite implements Suite {
  private static final int LEAD_IN = 50_000;
  private static final int PER_ROUND = 250_000;
  private static final int ROUNDS = 3;

  @Override
  public void run(Setting setting, Report report) throws IOException {
    Figures speed = new Figures();
    Testbed testbed = setting.testbed();
    Formats formats = testbed.formats(setting.fastestPeer());
    Dataset first = setting.datasets().get(0);
    try (FilterApplication batches =
            new FilterApplication(setting, testbed, BATCHES, formats.of(BATCHES, first, 10));
        FilterApplication quads =
            new FilterApplication(setting, testbed, SHARED, formats.of(SHARED, first, 10));
        FilterApplication peer =
            new FilterApplication(
                setting, testbed, PER_RECORD, formats.of(PER_RECORD, first, 10))) {
      List<FilterApplication> all = List.of(batches, quads, peer);
      // One round of everything goes first, to have the code of Streams compiled.
      for (Dataset dataset : setting.datasets()) {
        measure(setting, formats, dataset, all, 1, new Figures());
      }
      for (Dataset dataset : setting.datasets()) {
        measure(setting, formats, dataset, all, setting.rounds(ROUNDS), speed);
      }
    }
    report.add(
        speed.table("Million statements a second, by statements per record"), Report.ONLY_BATCHES);
    Target.bySize(
            List.of(2.6, 3.3, 3.3), "Streams topology, on batches", speed, BATCHES, PER_RECORD)
        .forEach(report::add);
  }

  private static void measure(
      Setting setting,
      Formats formats,
      Dataset dataset,
      List<FilterApplication> applications,
      int rounds,
      Figures speed) {
    int perRound = setting.scaled(PER_ROUND);
    Stretches stream = Stretches.of(dataset, setting.scaled(LEAD_IN), perRound, rounds);
    setting.settle();
    for (int size : SIZES) {
      applications.forEach(it -> it.tune(formats.of(it.contender(), dataset, size)));
      stream.forEach(
          size,
          (records, round) -> {
            for (FilterApplication application : Setting.inTurn(applications, round)) {
              long nanos = application.process(records);
              if (round >= 0) {
                speed.addRate(application.contender(), size, dataset.name(), perRound, nanos);
              }
            }
          });
    }
  }
}
