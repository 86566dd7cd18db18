package io.github.jellykafka.benchmarks.codec;

import static io.github.jellykafka.benchmarks.Setting.SIZES;
import static io.github.jellykafka.benchmarks.formats.Contender.PER_RECORD;
import static io.github.jellykafka.benchmarks.formats.Contender.RUNNING;
import static io.github.jellykafka.benchmarks.formats.Contender.SHARED;
import static io.github.jellykafka.benchmarks.formats.Contender.STANDALONE;

import io.github.jellykafka.benchmarks.Setting;
import io.github.jellykafka.benchmarks.Suite;
import io.github.jellykafka.benchmarks.data.Dataset;
import io.github.jellykafka.benchmarks.formats.Contender;
import io.github.jellykafka.benchmarks.formats.Format;
import io.github.jellykafka.benchmarks.formats.Formats;
import io.github.jellykafka.benchmarks.formats.PeerTuning;
import io.github.jellykafka.benchmarks.report.Figures;
import io.github.jellykafka.benchmarks.report.Report;
import io.github.jellykafka.benchmarks.report.Table;
import io.github.jellykafka.benchmarks.report.Target;
import io.github.jellykafka.codec.RdfBatch;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.sparql.core.Quad;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.common.utils.internals.ByteBufferOutputStream;

/** Bytes per statement: raw, and under Kafka's own lz4 and zstd. */
public final class SizeSuite implements Suite {
  /** The default {@code batch.size} of a producer, which compresses each batch by itself. */
  private static final int BATCH_BYTES = 16 << 10;

  private static final String SENSOR_DATASET = "smart-home-sosa";

  @Override
  public void run(Setting setting, Report report) throws IOException {
    Formats formats = new Formats(Formats.TABLES_IN_MEMORY, PeerTuning.smallest());
    Figures raw = new Figures();
    Figures lz4 = new Figures();
    Figures zstd = new Figures();
    for (Dataset dataset : setting.datasets()) {
      double statements = dataset.quads().size();
      for (int size : SIZES) {
        List<RdfBatch> records = dataset.records(size);
        for (Contender contender : Contender.ON_QUADS) {
          Topic topic = Topic.of(contender, formats.of(contender, dataset, size), records);
          String name = dataset.name();
          raw.add(contender, size, name, topic.bytes() / statements);
          lz4.add(contender, size, name, topic.bytes(Compression.lz4().build()) / statements);
          zstd.add(contender, size, name, topic.bytes(Compression.zstd().build()) / statements);
        }
      }
    }

    report.chart("size", raw.table("Bytes per statement, by statements per record"));
    Table table = new Table("Bytes per statement, by statements per record", Contender.ON_QUADS);
    raw.addTo(table, "raw", SIZES);
    lz4.addTo(table, "lz4", SIZES);
    report.add(zstd.addTo(table, "zstd", SIZES), Report.ALL_NODES);
    Table each = new Table("Raw bytes with shared tables over Jelly-JVM's", setting.datasetNames());
    raw.addRatiosTo(each, "per record,", SHARED, PER_RECORD, List.of(10));
    report.add(raw.addRatiosTo(each, "running,", SHARED, RUNNING, SIZES), Report.ALL_NODES);

    String what = "Bytes, shared tables, ";
    report.add(
        Target.atMost(0.47, what + 10, PER_RECORD, raw.ratio(SHARED, PER_RECORD, 10)).withNodes());
    for (int size : List.of(100, 1000)) {
      report.add(
          Target.atMost(0.72, what + size, RUNNING, raw.ratio(SHARED, RUNNING, size)).withNodes());
    }
    if (setting.datasetNames().contains(SENSOR_DATASET)) {
      double ratio = raw.get(SHARED, 10, SENSOR_DATASET) / raw.get(PER_RECORD, 10, SENSOR_DATASET);
      report.add(
          Target.atMost(0.28, what + "10, " + SENSOR_DATASET, PER_RECORD, ratio).withNodes());
    }
    report.add(
        Target.atMost(
                1.02,
                what + "nothing to share",
                STANDALONE,
                worstWithNothingToShare(setting, formats))
            .withNodes());
  }

  private static double worstWithNothingToShare(Setting setting, Formats formats) {
    Random random = new Random(1);
    Supplier<Node> iris =
        () ->
            NodeFactory.createURI(
                "x%x://%x/%x".formatted(random.nextInt(), random.nextLong(), random.nextInt()));
    Dataset noise =
        new Dataset(
            "noise",
            Stream.generate(
                    () -> Quad.create(Quad.defaultGraphIRI, iris.get(), iris.get(), iris.get()))
                .limit(setting.scaled(50_000))
                .toList());
    double worst = 0;
    for (int size : SIZES) {
      ToDoubleFunction<Contender> bytes =
          it -> (double) Topic.of(it, formats.of(it, noise, size), noise.records(size)).bytes();
      worst = Math.max(worst, bytes.applyAsDouble(SHARED) / bytes.applyAsDouble(STANDALONE));
    }
    return worst;
  }

  /** A topic's values, and what their writer put into the tables topic, which is not compressed. */
  private record Topic(List<byte[]> values, long tablesBytes) {
    static Topic of(Contender contender, Format format, List<RdfBatch> records) {
      long before = SerializerCounters.tablesTopicBytes();
      List<byte[]> values = format.writeAll(records);
      format.check(contender, records, values);
      return new Topic(values, SerializerCounters.tablesTopicBytes() - before);
    }

    long bytes() {
      return tablesBytes + values.stream().mapToLong(value -> value.length).sum();
    }

    long bytes(Compression compression) throws IOException {
      long total = tablesBytes;
      for (int next = 0; next < values.size(); ) {
        ByteBufferOutputStream batch = new ByteBufferOutputStream(BATCH_BYTES);
        try (OutputStream out = compression.wrapForOutput(batch, RecordBatch.CURRENT_MAGIC_VALUE)) {
          for (int taken = 0; taken < BATCH_BYTES && next < values.size(); next++) {
            out.write(values.get(next));
            taken += values.get(next).length;
          }
        }
        total += batch.position();
      }
      return total;
    }
  }
}
