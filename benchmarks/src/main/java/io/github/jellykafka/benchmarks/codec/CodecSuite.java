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
import io.github.jellykafka.codec.RdfBatch;
import java.util.List;
import java.util.Set;

/**
 * Encoding and decoding on one thread. Each pass has a new writer or reader and takes a dataset
 * once, so learning is included and no cache has seen the data before.
 */
public final class CodecSuite implements Suite {
  private static final int ROUNDS = 7;
  private static final int JENA_SHARE = 8;
  private static final int WARM_UP_STATEMENTS = 20_000;
  private static final int WARM_UP_ROUNDS = 2;

  /** Contenders that no target names run in one round of so many. */
  private static final int MINOR_SHARE = 3;

  private static final Set<Contender> MAJOR = Set.of(SHARED, STANDALONE, RUNNING, PER_RECORD);

  /** One direction's speed and allocation. */
  private record Results(Figures speed, Figures allocation) {
    Results() {
      this(new Figures(), new Figures());
    }

    void add(Recording recording, int size, Dataset dataset, Pass pass) {
      long statements = recording.statements();
      speed.addRate(recording.contender(), size, dataset.name(), statements, pass.nanos());
      allocation.add(
          recording.contender(), size, dataset.name(), (double) pass.allocated() / statements);
    }
  }

  @Override
  public void run(Setting setting, Report report) {
    // The warm-up has a tuning of its own, since trials before the code is compiled mislead.
    Formats cold = new Formats(Formats.TABLES_IN_MEMORY, PeerTuning.fastest());
    for (Dataset dataset : setting.datasets()) {
      measure(
          dataset.first(WARM_UP_STATEMENTS), cold, WARM_UP_ROUNDS, new Results(), new Results());
    }
    Formats formats = new Formats(Formats.TABLES_IN_MEMORY, setting.fastestPeer());
    Results encode = new Results();
    Results decode = new Results();
    for (Dataset dataset : setting.datasets()) {
      measure(dataset, formats, setting.rounds(ROUNDS), encode, decode);
    }
    tables(setting, report, encode, decode);
  }

  private static void measure(
      Dataset dataset, Formats formats, int rounds, Results encode, Results decode) {
    for (int size : SIZES) {
      List<RdfBatch> records = dataset.records(size);
      List<Recording> recordings =
          Contender.ON_QUADS.stream()
              .map(
                  it ->
                      Recording.of(
                          it, formats.of(it, dataset, size), it.share(records, JENA_SHARE)))
              .toList();
      if (rounds > WARM_UP_ROUNDS) {
        // Otherwise the young collections of the first passes would copy the recordings.
        System.gc();
      }
      for (int round = 0; round < rounds; round++) {
        for (Recording recording : Setting.inTurn(recordings, round)) {
          if (MAJOR.contains(recording.contender()) || round % MINOR_SHARE == 0) {
            Format.Writer writer = recording.format().writer();
            encode.add(recording, size, dataset, Pass.of(() -> recording.encode(writer)));
            Format.Reader reader = recording.format().reader();
            decode.add(recording, size, dataset, Pass.of(() -> recording.decode(reader)));
          }
        }
      }
    }
  }

  private static void tables(Setting setting, Report report, Results encode, Results decode) {
    String speed = "million statements a second, by statements per record";
    report.chart("encode", encode.speed().table("Encoding: " + speed));
    report.chart("decode", decode.speed().table("Decoding: " + speed));
    Table speeds = new Table("Speed in " + speed, Contender.ON_QUADS);
    report.add(
        decode.speed().addTo(encode.speed().addTo(speeds, "encode", SIZES), "decode", SIZES),
        Report.ALL_NODES);
    Table bytes = new Table("Bytes allocated per statement", Contender.ON_QUADS);
    encode.allocation().addTo(bytes, "encode", SIZES);
    report.add(decode.allocation().addTo(bytes, "decode", SIZES), Report.ALL_NODES);
    Table each =
        new Table("Speed with shared tables over Jelly-JVM's, running", setting.datasetNames());
    encode.speed().addRatiosTo(each, "encode", SHARED, RUNNING, SIZES);
    report.add(
        decode.speed().addRatiosTo(each, "decode", SHARED, RUNNING, SIZES), Report.ALL_NODES);
  }
}
