package io.github.jellykafka.benchmarks.codec;

import static io.github.jellykafka.benchmarks.Setting.SIZES;

import io.github.jellykafka.benchmarks.Setting;
import io.github.jellykafka.benchmarks.Suite;
import io.github.jellykafka.benchmarks.data.Dataset;
import io.github.jellykafka.benchmarks.formats.Contender;
import io.github.jellykafka.benchmarks.formats.JellyJvm;
import io.github.jellykafka.benchmarks.report.Figures;
import io.github.jellykafka.benchmarks.report.Report;
import io.github.jellykafka.benchmarks.report.Table;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs {@link RecordBenchmark}, a check that sharing a JVM does not skew the codec suite. */
public final class JmhSuite implements Suite {
  private static final int STATEMENTS = 50_000;
  private static final int WARM_UP_ROUNDS = 4;
  private static final int ROUNDS = 5;

  @Override
  public void run(Setting setting, Report report) throws RunnerException {
    int longest = setting.datasets().stream().mapToInt(it -> it.quads().size()).max().orElseThrow();
    int statements = Math.min(longest, STATEMENTS);
    Figures encode = new Figures();
    Figures decode = new Figures();
    for (RunResult run : new Runner(options(setting, statements)).run()) {
      Figures figures = run.getParams().getBenchmark().endsWith("encode") ? encode : decode;
      Contender contender = Contender.valueOf(run.getParams().getParam("contender"));
      int index = 0;
      for (IterationResult pass : run.getAggregatedResult().getIterationResults()) {
        Dataset dataset = setting.datasets().get(index / SIZES.size() % setting.datasets().size());
        figures.addRate(
            contender,
            SIZES.get(index++ % SIZES.size()),
            dataset.name(),
            dataset.first(statements).quads().size(),
            (long) pass.getPrimaryResult().getScore());
      }
    }
    Table table =
        new Table(
            "Speed in million statements a second, by statements per record",
            List.of(Contender.STANDALONE, Contender.PER_RECORD));
    report.add(
        decode.addTo(encode.addTo(table, "encode", SIZES), "decode", SIZES), Report.ALL_NODES);
  }

  private static Options options(Setting setting, int statements) {
    List<String> tables = new ArrayList<>();
    for (Dataset dataset : setting.datasets()) {
      for (int size : SIZES) {
        JellyJvm peer = setting.fastestPeer().best(dataset, size, false);
        tables.add(peer.names() + " " + peer.prefixes() + " " + peer.datatypes());
      }
    }
    List<String> files = setting.files().stream().map(Path::toString).toList();
    return new OptionsBuilder()
        .include(RecordBenchmark.class.getName())
        .param("files", String.join(File.pathSeparator, files))
        .param("statements", Integer.toString(statements))
        .param("peerTables", String.join(" ", tables))
        .forks(1)
        .warmupIterations(tables.size() * setting.rounds(WARM_UP_ROUNDS))
        .measurementIterations(tables.size() * setting.rounds(ROUNDS))
        .shouldFailOnError(true)
        .verbosity(VerboseMode.SILENT)
        .build();
  }
}
