package io.github.jellykafka.benchmarks.codec;

import io.github.jellykafka.benchmarks.Setting;
import io.github.jellykafka.benchmarks.Suite;
import io.github.jellykafka.benchmarks.data.Dataset;
import io.github.jellykafka.benchmarks.formats.Contender;
import io.github.jellykafka.benchmarks.formats.Format;
import io.github.jellykafka.benchmarks.formats.Formats;
import io.github.jellykafka.benchmarks.report.Figures;
import io.github.jellykafka.benchmarks.report.Report;
import io.github.jellykafka.benchmarks.report.Table;
import io.github.jellykafka.codec.RdfBatch;
import java.util.List;

/** One serializer that deals a stream out to 1 partition, or to 1,000. */
public final class PartitionsSuite implements Suite {
  private static final List<Integer> SIZES = List.of(10, 100);
  private static final List<String> ROWS = List.of("1 partition", "1,000 partitions");
  private static final List<Integer> PARTITIONS = List.of(1, 1_000);
  private static final int STATEMENTS = 500_000;

  @Override
  public void run(Setting setting, Report report) {
    Figures speed = new Figures();
    Figures bytes = new Figures();
    measure(setting, setting.datasets().get(0), new Figures(), new Figures());
    for (Dataset dataset : setting.datasets()) {
      measure(setting, dataset, speed, bytes);
    }
    Table table = new Table("One serializer with shared tables, by statements per record", ROWS);
    speed.addTo(table, "million statements a second,", SIZES);
    report.add(bytes.addTo(table, "bytes per statement,", SIZES), Report.ALL_NODES);
  }

  private static void measure(Setting setting, Dataset dataset, Figures speed, Figures bytes) {
    int statements = setting.scaled(STATEMENTS);
    Dataset stream = dataset.extendedTo(statements);
    setting.settle();
    for (int size : SIZES) {
      List<RdfBatch> records = stream.records(size);
      for (int i = 0; i < PARTITIONS.size(); i++) {
        Format format = Formats.ours(Formats.TABLES_IN_MEMORY, PARTITIONS.get(i));
        long before = SerializerCounters.tablesTopicBytes();
        Recording recording = Recording.of(Contender.SHARED, format, records);
        long total = recording.bytes() + SerializerCounters.tablesTopicBytes() - before;
        bytes.add(ROWS.get(i), size, dataset.name(), (double) total / statements);
        for (int round = 0; round < setting.rounds(2); round++) {
          Format.Writer writer = format.writer();
          Pass pass = Pass.of(() -> recording.encode(writer));
          speed.addRate(ROWS.get(i), size, dataset.name(), statements, pass.nanos());
        }
      }
    }
  }
}
