package io.github.jellykafka.benchmarks.connect;

import static io.github.jellykafka.rdf.RdfSyntax.JELLY;
import static io.github.jellykafka.rdf.RdfSyntax.NTRIPLES;

import io.github.jellykafka.benchmarks.Setting;
import io.github.jellykafka.benchmarks.Suite;
import io.github.jellykafka.benchmarks.report.Figures;
import io.github.jellykafka.benchmarks.report.Report;
import io.github.jellykafka.benchmarks.report.Table;
import io.github.jellykafka.benchmarks.report.Target;
import io.github.jellykafka.rdf.RdfSyntax;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** From file to file: through Connect, with the peers and with {@code convert}, at two lengths. */
public final class FilesSuite implements Suite {
  private static final int STATEMENTS = 10_000_000;
  private static final int ROUNDS = 3;

  /** The log gives whole MiB of a heap of a few dozen, so less than this is not growth. */
  private static final double HEAP_TOLERANCE = 1.1;

  /** A full collection every 50 ms, which leaves only what is live. No time is taken with these. */
  private static final List<String> FOR_HEAP =
      List.of(
          "-XX:-UseParallelGC",
          "-XX:+UseG1GC",
          "-Xmn2g",
          "-XX:SurvivorRatio=8",
          "-XX:MarkSweepDeadRatio=0",
          "-XX:G1PeriodicGCInterval=50",
          "-XX:-G1PeriodicGCInvokesConcurrent");

  /** The producer keeps every buffer that its worst backlog needed, up to this limit. */
  private static final Map<String, String> SMALL_POOL =
      Map.of("producer.buffer.memory", Integer.toString(9 << 20));

  private static final Map<String, String> CONNECT_DEFAULTS =
      Map.of(
          "enable.idempotence", "false",
          "max.in.flight.requests.per.connection", "1",
          "batch.size", "16384",
          "linger.ms", "5",
          "compression.type", "none",
          "send.buffer.bytes", "131072");

  private enum Job {
    CONNECT_JELLY("jelly-kafka, Connect, Jelly", JELLY),
    ZSTD("the same, with zstd at level 1", JELLY),
    UNCOMPRESSED("the same, uncompressed", JELLY),
    DEFAULTS("the same, with Connect's own producer settings", JELLY),
    PEER_JELLY("Jelly-JVM, no Kafka", JELLY),
    CONNECT_TEXT("jelly-kafka, Connect, N-Triples", NTRIPLES),
    PEER_TEXT("Jena N-Triples, no Kafka", NTRIPLES),
    CONVERT_TEXT("jelly-kafka convert, N-Triples to Jelly", NTRIPLES),
    CONVERT_JELLY("jelly-kafka convert, Jelly to N-Triples", JELLY);

    private final String label;
    private final RdfSyntax syntax;

    Job(String label, RdfSyntax syntax) {
      this.label = label;
      this.syntax = syntax;
    }

    FileJobs.Cost run(FileJobs jobs, InputFiles input) throws IOException {
      return switch (this) {
        case CONNECT_JELLY, CONNECT_TEXT -> jobs.connect(input, syntax, Map.of());
        case ZSTD ->
            jobs.connect(
                input, syntax, Map.of("compression.type", "zstd", "compression.zstd.level", "1"));
        case UNCOMPRESSED -> jobs.connect(input, syntax, Map.of("compression.type", "none"));
        case DEFAULTS -> jobs.connect(input, syntax, CONNECT_DEFAULTS);
        case PEER_JELLY, PEER_TEXT -> jobs.direct(input, syntax);
        case CONVERT_JELLY, CONVERT_TEXT -> jobs.convert(input, syntax);
      };
    }

    @Override
    public String toString() {
      return label;
    }
  }

  private static final List<Job> OURS =
      List.of(Job.CONNECT_JELLY, Job.CONNECT_TEXT, Job.CONVERT_TEXT, Job.CONVERT_JELLY);

  /** The jobs of every round. The others take long, and run in every third. */
  private static final List<Job> QUICK =
      List.of(Job.CONNECT_JELLY, Job.ZSTD, Job.UNCOMPRESSED, Job.PEER_JELLY);

  private static final List<Job> WARM_UP =
      List.of(Job.CONNECT_TEXT, Job.CONNECT_TEXT, Job.CONNECT_JELLY, Job.PEER_JELLY);

  private static final String WHOLE = "whole";
  private static final String TENTH = "tenth";

  @Override
  public void run(Setting setting, Report report) throws IOException {
    InputFiles tenth = InputFiles.write(setting, setting.scaled(STATEMENTS / 10));
    InputFiles whole = InputFiles.write(setting, Math.toIntExact(10 * tenth.statements()));
    Figures seconds = new Figures();
    Figures heap = new Figures();
    setting.settle();
    try (Plant plant = new Plant(setting, List.of())) {
      FileJobs jobs = new FileJobs(setting, plant);
      for (Job job : WARM_UP) {
        job.run(jobs, tenth);
      }
      Job.CONNECT_JELLY.run(jobs, whole);
      for (int left = setting.rounds(ROUNDS) - 1; left >= 0; left--) {
        for (Job job : Setting.inTurn(left % ROUNDS == 0 ? List.of(Job.values()) : QUICK, left)) {
          for (String length : OURS.contains(job) ? List.of(TENTH, WHOLE) : List.of(WHOLE)) {
            long nanos = job.run(jobs, length.equals(WHOLE) ? whole : tenth).nanos();
            seconds.add(job, length, "", nanos / 1e9);
          }
        }
      }
    }
    try (Plant plant = new Plant(setting, FOR_HEAP, SMALL_POOL)) {
      FileJobs jobs = new FileJobs(setting, plant);
      for (Job job : OURS) {
        heap.add(job, TENTH, "", job.run(jobs, tenth).heap());
        heap.add(job, WHOLE, "", job.run(jobs, whole).heap());
      }
    }
    tables(report, whole, seconds, heap);
    targets(report, seconds, heap);
  }

  private static void tables(Report report, InputFiles whole, Figures seconds, Figures heap)
      throws IOException {
    report.note(
        String.format(
            Locale.ROOT,
            "The whole input is %,d statements: %,d MB of Jelly, or %,d MB of N-Triples.",
            whole.statements(),
            Files.size(whole.jelly()) / 1_000_000,
            Files.size(whole.text()) / 1_000_000));
    List<Job> rows = List.of(Job.values());
    ToDoubleFunction<Object> speed =
        job -> (double) whole.statements() / 1e6 / seconds.get(job, WHOLE);
    report.chart(
        "files", new Table("From file to file", rows).column("million statements a second", speed));
    report.add(
        new Table("From file to file", rows)
            .column("million statements a second", speed)
            .column("seconds", job -> seconds.get(job, WHOLE))
            .column("seconds, a tenth", job -> seconds.get(job, TENTH))
            .column("heap MiB", job -> heap.get(job, WHOLE))
            .column("heap MiB, a tenth", job -> heap.get(job, TENTH)));
  }

  private static void targets(Report report, Figures seconds, Figures heap) {
    double jelly = seconds.ratio(Job.PEER_JELLY, Job.CONNECT_JELLY, WHOLE);
    report.add(Target.atLeast(1, "Connect, Jelly file to file", Job.PEER_JELLY, jelly));
    double text = seconds.ratio(Job.PEER_TEXT, Job.CONNECT_TEXT, WHOLE);
    report.add(Target.atLeast(1.5, "Connect, N-Triples file to file", Job.PEER_TEXT, text));
    String against = "a tenth of the input";
    report.add(Target.atMost(11, "Time, worst file job", against, worstGrowth(seconds)));
    report.add(Target.atMost(HEAP_TOLERANCE, "Heap, worst file job", against, worstGrowth(heap)));
  }

  private static double worstGrowth(Figures figures) {
    return OURS.stream()
        .mapToDouble(job -> figures.get(job, WHOLE) / figures.get(job, TENTH))
        .max()
        .orElseThrow();
  }
}
