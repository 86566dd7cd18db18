package io.github.jellykafka.benchmarks.inflight;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.jellykafka.benchmarks.Setting;
import io.github.jellykafka.benchmarks.Suite;
import io.github.jellykafka.benchmarks.data.Arrival;
import io.github.jellykafka.benchmarks.data.Dataset;
import io.github.jellykafka.benchmarks.data.Stretches;
import io.github.jellykafka.benchmarks.formats.Format;
import io.github.jellykafka.benchmarks.formats.Formats;
import io.github.jellykafka.benchmarks.kafka.Lane;
import io.github.jellykafka.benchmarks.kafka.Pipe;
import io.github.jellykafka.benchmarks.report.Figures;
import io.github.jellykafka.benchmarks.report.Report;
import io.github.jellykafka.benchmarks.report.Target;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.functions.HeaderFilter;
import io.github.jellykafka.functions.VocabularyFilter;
import io.github.jellykafka.serde.JellyDeserializer;
import java.util.List;
import java.util.function.BiPredicate;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeader;

/** What the cheap filters take from the throughput of a producer, a broker and a consumer. */
public final class FilterCostSuite implements Suite {
  private static final String SOURCE = "file:///data/readings.nt";

  static final List<Header> HEADERS =
      List.of(new RecordHeader(HeaderFilter.SOURCE, SOURCE.getBytes(UTF_8)));
  static final HeaderFilter HEADER = HeaderFilter.oneOf(HeaderFilter.SOURCE, List.of(SOURCE));

  /** It matches nothing, so it looks at every term. */
  static final VocabularyFilter VOCABULARY = new VocabularyFilter("http://www.example.org/absent#");

  private static final List<Integer> SIZES = List.of(10, 1000);
  private static final int LEAD_IN = 50_000;
  private static final int PER_ROUND = 150_000;
  private static final int ROUNDS = 6;
  private static final String NO_FILTER = "no filter";
  private static final List<String> FILTERS = List.of("Header filter", "Vocabulary filter");

  @Override
  public void run(Setting setting, Report report) {
    Figures speed = new Figures();
    try (Pipe pipe = new Pipe(setting.testbed(), Pipe.BULK, HEADERS)) {
      measure(setting, pipe, setting.datasets().get(0), new Figures());
      for (Dataset dataset : setting.datasets()) {
        measure(setting, pipe, dataset, speed);
      }
    }
    report.add(
        speed.table("Million statements a second, by statements per record"), Report.ALL_NODES);
    for (String filter : FILTERS) {
      for (int size : SIZES) {
        double ratio = speed.ratio(filter, NO_FILTER, size);
        report.add(
            Target.atLeast(0.9, filter + " in a pipeline, " + size, NO_FILTER, ratio).withNodes());
      }
    }
  }

  private static void measure(Setting setting, Pipe pipe, Dataset dataset, Figures speed) {
    int perRound = setting.scaled(PER_ROUND);
    Stretches stream =
        Stretches.of(dataset, setting.scaled(LEAD_IN), perRound, setting.rounds(ROUNDS));
    setting.settle();
    for (int size : SIZES) {
      List<Lane<String>> lanes =
          List.of(
              lane(NO_FILTER, (headers, batch) -> true),
              lane(FILTERS.get(0), (headers, batch) -> HEADER.test(headers)),
              lane(FILTERS.get(1), (headers, batch) -> !VOCABULARY.test(batch)));
      stream.forEach(
          size,
          (records, round) -> {
            for (Lane<String> lane : Setting.inTurn(lanes, round)) {
              long nanos = pipe.carry(lane, records);
              if (round >= 0) {
                speed.addRate(lane.contender(), size, dataset.name(), perRound, nanos);
              }
            }
          });
    }
  }

  /** Tables stay in memory, since storing them in the background would be noise here. */
  private static Lane<String> lane(String name, BiPredicate<Headers, RdfBatch> keep) {
    Format format = Formats.ours(Formats.TABLES_IN_MEMORY);
    JellyDeserializer deserializer = new JellyDeserializer(Formats.TABLES_IN_MEMORY);
    return new Lane<>(
        name,
        format.writer(),
        record -> {
          RdfBatch batch = requireNonNull(deserializer.deserialize(record.topic(), record.value()));
          return keep.test(record.headers(), batch) ? Arrival.touch(batch.quads()) : 0;
        },
        format.reader());
  }
}
