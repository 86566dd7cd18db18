package io.github.jellykafka.benchmarks.codec;

import static io.github.jellykafka.benchmarks.Setting.SIZES;

import io.github.jellykafka.benchmarks.Setting;
import io.github.jellykafka.benchmarks.Suite;
import io.github.jellykafka.benchmarks.data.Dataset;
import io.github.jellykafka.benchmarks.data.ParsedBatches;
import io.github.jellykafka.benchmarks.formats.PeerTuning;
import io.github.jellykafka.benchmarks.release.Release;
import io.github.jellykafka.benchmarks.release.Version;
import io.github.jellykafka.benchmarks.report.Figures;
import io.github.jellykafka.benchmarks.report.Report;
import io.github.jellykafka.benchmarks.report.Table;
import io.github.jellykafka.benchmarks.report.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What one thread does with batches, with shared tables. Each pass has a new serializer and
 * deserializer and takes a dataset once, so learning is included.
 */
public final class BatchesSuite implements Suite {
  private static final int ROUNDS = 5;
  private static final int WARM_UP_STATEMENTS = 20_000;
  private static final int WARM_UP_ROUNDS = 2;

  /** How many times as fast as another step one of ours should be, at each record size. */
  private record Goal(String heading, Step step, Step against, List<Double> bounds) {}

  private static final List<Goal> GOALS =
      List.of(
          new Goal("filter", Step.FILTER, Step.PEER_FILTER, List.of(3.3, 5.0, 5.5)),
          new Goal("deserialize", Step.DESERIALIZE, Step.PEER_DECODE, List.of(3.5, 5.0, 5.5)),
          new Goal("parsed", Step.SERIALIZE_PARSED, Step.PEER_ENCODE, List.of(3.5, 4.5, 5.0)),
          new Goal("decoded", Step.SERIALIZE_DECODED, Step.PEER_ENCODE, List.of(3.5, 4.5, 5.0)),
          new Goal("copy", Step.COPY, Step.PEER_TRANSCODE, List.of(1.7, 2.2, 2.4)),
          new Goal("from quads", Step.FROM_QUADS, Step.RELEASE_FROM_QUADS, List.of(.95, .95, .95)),
          new Goal("to quads", Step.TO_QUADS, Step.RELEASE_TO_QUADS, List.of(.95, .95, .95)));

  /** Passes over datasets, and their figures. */
  private record Series(
      PeerTuning tuning, Optional<Release> release, Figures speed, Figures allocation) {
    Series(PeerTuning tuning, Optional<Release> release) {
      this(tuning, release, new Figures(), new Figures());
    }

    void measure(Dataset dataset, int rounds) {
      ParsedBatches parsed = new ParsedBatches(dataset);
      int statements = dataset.quads().size();
      for (int size : SIZES) {
        List<Workload<?>> workloads = workloads(dataset, parsed, size);
        if (statements > WARM_UP_STATEMENTS) {
          // Otherwise the young collections of the first passes would copy their inputs.
          System.gc();
        }
        for (int round = 0; round < rounds; round++) {
          for (Workload<?> workload : Setting.inTurn(workloads, round)) {
            Pass pass = workload.time();
            speed.addRate(workload.name(), size, dataset.name(), statements, pass.nanos());
            allocation.add(
                workload.name(), size, dataset.name(), (double) pass.allocated() / statements);
          }
        }
      }
    }

    private List<Workload<?>> workloads(Dataset dataset, ParsedBatches parsed, int size) {
      Workloads of = new Workloads(dataset, size);
      List<Workload<?>> all = new ArrayList<>(of.onBatches(parsed));
      all.addAll(of.ofPeer(tuning.best(dataset, size, true)));
      all.addAll(of.onQuads(Version.current(), Step.FROM_QUADS, Step.TO_QUADS));
      release.ifPresent(
          it ->
              all.addAll(of.onQuads(it.version(), Step.RELEASE_FROM_QUADS, Step.RELEASE_TO_QUADS)));
      return all;
    }
  }

  @Override
  public void run(Setting setting, Report report) {
    Optional<Release> release = setting.release(report);
    // The warm-up has a tuning of its own, since trials before the code is compiled mislead.
    Series warmUp = new Series(PeerTuning.fastest(), release);
    setting.datasets().forEach(it -> warmUp.measure(it.first(WARM_UP_STATEMENTS), WARM_UP_ROUNDS));
    Series series = new Series(setting.fastestPeer(), release);
    setting.datasets().forEach(it -> series.measure(it, setting.rounds(ROUNDS)));
    tables(setting, report, series);
    for (Goal goal : GOALS) {
      Target.bySize(goal.bounds(), goal.step(), series.speed(), goal.step(), goal.against())
          .forEach(target -> report.add(goal.step().usesNodes() ? target.withNodes() : target));
    }
  }

  private static void tables(Setting setting, Report report, Series series) {
    List<Step> steps = List.of(Step.values());
    String caption = "Million statements a second, by statements per record";
    report.chart("batches", series.speed().addTo(new Table(caption, steps), "", SIZES));
    Table table = new Table(caption + ", and bytes allocated per statement", steps);
    series.allocation().addTo(series.speed().addTo(table, "speed", SIZES), "bytes", SIZES);
    report.add(
        table,
        "The rows from and to Jena quads use Jena nodes, as does Jelly-JVM except in its"
            + " transcoder. The other rows make none.");
    for (int size : List.of(10, 1000)) {
      Table each = new Table("Speed over the contender's, by dataset", setting.datasetNames());
      for (Goal goal : GOALS) {
        series
            .speed()
            .addRatiosTo(each, goal.heading(), goal.step(), goal.against(), List.of(size));
      }
      report.add(each, "On our side only the last two columns use Jena nodes.");
    }
  }
}
