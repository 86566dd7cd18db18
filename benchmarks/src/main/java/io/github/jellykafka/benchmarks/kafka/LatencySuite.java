package io.github.jellykafka.benchmarks.kafka;

import io.github.jellykafka.benchmarks.Setting;
import io.github.jellykafka.benchmarks.Suite;
import io.github.jellykafka.benchmarks.data.Dataset;
import io.github.jellykafka.benchmarks.data.Stretches;
import io.github.jellykafka.benchmarks.formats.Contender;
import io.github.jellykafka.benchmarks.formats.Format;
import io.github.jellykafka.benchmarks.formats.Formats;
import io.github.jellykafka.benchmarks.report.Figures;
import io.github.jellykafka.benchmarks.report.Report;
import io.github.jellykafka.benchmarks.report.Table;
import io.github.jellykafka.codec.RdfBatch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** The delay of one message at a time, the contenders taking turns message by message. */
public final class LatencySuite implements Suite {
  private static final List<Integer> SIZES = List.of(5, 50, 200);
  private static final int MESSAGES = 1_000;
  private static final int LEAD_IN_MESSAGES = 200;

  /** Statements that writers and readers have seen before, so that their tables are warm. */
  private static final int HISTORY = 10_000;

  private record Ends(Contender contender, Format.Writer writer, Format.Reader reader) {}

  @Override
  public void run(Setting setting, Report report) {
    Figures micros = new Figures();
    int count = setting.datasets().size();
    int each = Math.max(1, setting.rounds(setting.scaled(MESSAGES)) / count);
    try (Pipe pipe = new Pipe(setting.testbed(), Map.of("linger.ms", 0), List.of())) {
      // Tables stay in memory: starting a writer anew for each few messages is not what is timed.
      Formats formats = new Formats(Formats.TABLES_IN_MEMORY, setting.fastestPeer());
      Dataset first = setting.datasets().get(0);
      measure(pipe, formats, first, SIZES.get(0), setting.scaled(LEAD_IN_MESSAGES), new Figures());
      for (Dataset dataset : setting.datasets()) {
        for (int size : SIZES) {
          measure(pipe, formats, dataset, size, each, micros);
        }
      }
    }
    Table medians =
        new Table("Median latency in microseconds, by statements per message", Contender.ON_QUADS);
    Table table =
        new Table("Latency in microseconds, by statements per message", Contender.ON_QUADS);
    for (int size : SIZES) {
      medians.column(Integer.toString(size), row -> micros.quantile(row, size, 0.5));
      table.column("median " + size, row -> micros.quantile(row, size, 0.5));
      table.column("99% " + size, row -> micros.quantile(row, size, 0.99));
    }
    report.chart("latency", medians);
    report.add(table, Report.ALL_NODES);
  }

  private static void measure(
      Pipe pipe, Formats formats, Dataset dataset, int size, int messages, Figures micros) {
    int history = Math.min(HISTORY, dataset.quads().size());
    Stretches stream = Stretches.of(dataset, history, size * messages, 1);
    List<Ends> contenders = new ArrayList<>();
    for (Contender contender : Contender.ON_QUADS) {
      Format format = formats.of(contender, dataset, size);
      Ends ends = new Ends(contender, format.writer(), format.reader());
      stream
          .leadIn()
          .records(size)
          .forEach(batch -> ends.reader().read(ends.writer().write(batch)));
      contenders.add(ends);
    }
    Random turns = new Random(size);
    for (RdfBatch batch : stream.rounds().get(0).records(size)) {
      // Whoever goes first brings the statements into the processor's cache for the others.
      Collections.shuffle(contenders, turns);
      for (Ends ends : contenders) {
        long nanos = pipe.ping(ends.contender(), ends.writer(), ends.reader(), batch);
        micros.add(ends.contender(), size, dataset.name(), nanos / 1e3);
      }
    }
  }
}
