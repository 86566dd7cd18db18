package io.github.jellykafka.benchmarks.connect;

import static io.github.jellykafka.rdf.RdfSyntax.JELLY;
import static io.github.jellykafka.rdf.RdfSyntax.NTRIPLES;
import static io.github.jellykafka.rdf.RdfSyntax.TURTLE;
import static java.util.Objects.requireNonNull;

import io.github.jellykafka.benchmarks.Setting;
import io.github.jellykafka.benchmarks.Suite;
import io.github.jellykafka.benchmarks.connect.FileJob.Way;
import io.github.jellykafka.benchmarks.release.Release;
import io.github.jellykafka.benchmarks.report.Figures;
import io.github.jellykafka.benchmarks.report.Report;
import io.github.jellykafka.benchmarks.report.Table;
import io.github.jellykafka.benchmarks.report.Target;
import io.github.jellykafka.cli.embedded.Worker;
import io.github.jellykafka.rdf.RdfSyntax;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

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

  private static final List<RdfSyntax> SYNTAXES = List.of(JELLY, NTRIPLES, TURTLE);
  private static final List<Way> WORKERS = List.of(Way.STANDALONE, Way.DISTRIBUTED, Way.RELEASE);

  /** The jobs whose time and heap are also taken on a tenth of the input. */
  private static final List<FileJob> GROWING =
      Stream.of(Way.STANDALONE, Way.CONVERT)
          .flatMap(way -> Stream.of(new FileJob(way, JELLY), new FileJob(way, NTRIPLES)))
          .toList();

  private static final String WHOLE = "whole";
  private static final String TENTH = "tenth";

  @Override
  public void run(Setting setting, Report report) throws IOException {
    InputFiles tenth =
        InputFiles.write(setting, setting.datasets(), setting.scaled(STATEMENTS / 10));
    InputFiles whole =
        InputFiles.write(setting, setting.datasets(), Math.toIntExact(10 * tenth.statements()));
    Optional<Release> release = setting.release(report);
    setting.settle();
    Figures seconds;
    try (Plant standalone = new Plant(setting, List.of());
        Plant distributed = Plant.of(setting, Worker.Mode.DISTRIBUTED, setting.checkout());
        Plant earlier =
            release.isEmpty()
                ? null
                : Plant.of(setting, Worker.Mode.STANDALONE, release.get().home())) {
      Map<FileJob, FileJobs> runners = new LinkedHashMap<>();
      for (FileJob job : jobs()) {
        Plant plant =
            switch (job.way()) {
              case DISTRIBUTED -> distributed;
              case RELEASE -> earlier;
              default -> standalone;
            };
        if (plant != null) {
          runners.put(job, new FileJobs(setting, plant));
        }
      }
      warmUp(runners, tenth, whole);
      seconds = time(setting, runners, tenth, whole);
    }
    Figures heap = new Figures();
    try (Plant plant = new Plant(setting, FOR_HEAP, SMALL_POOL)) {
      FileJobs jobs = new FileJobs(setting, plant);
      for (FileJob job : GROWING) {
        heap.add(job, TENTH, "", job.run(jobs, tenth).heap());
        heap.add(job, WHOLE, "", job.run(jobs, whole).heap());
      }
    }
    tables(report, whole, seconds, heap);
    targets(report, seconds, heap);
  }

  private static List<FileJob> jobs() {
    List<FileJob> jobs = new ArrayList<>();
    SYNTAXES.forEach(syntax -> WORKERS.forEach(way -> jobs.add(new FileJob(way, syntax))));
    jobs.add(new FileJob(Way.PRODUCER_DEFAULTS, JELLY));
    for (Way way : List.of(Way.PEER, Way.CONVERT)) {
      jobs.addAll(List.of(new FileJob(way, JELLY), new FileJob(way, NTRIPLES)));
    }
    return jobs;
  }

  /** Each worker takes a tenth twice in each text syntax, and Jelly at both lengths. */
  private static void warmUp(Map<FileJob, FileJobs> runners, InputFiles tenth, InputFiles whole)
      throws IOException {
    for (Map.Entry<FileJob, FileJobs> runner : runners.entrySet()) {
      FileJob job = runner.getKey();
      if (WORKERS.contains(job.way())) {
        job.run(runner.getValue(), tenth);
        job.run(runner.getValue(), job.syntax() == JELLY ? whole : tenth);
      } else if (!job.isSlow()) {
        job.run(runner.getValue(), tenth);
      }
    }
  }

  private static Figures time(
      Setting setting, Map<FileJob, FileJobs> runners, InputFiles tenth, InputFiles whole)
      throws IOException {
    Figures seconds = new Figures();
    for (int left = setting.rounds(ROUNDS) - 1; left >= 0; left--) {
      for (FileJob job : Setting.inTurn(List.copyOf(runners.keySet()), left)) {
        if (job.isSlow() && left % ROUNDS != 0) {
          continue;
        }
        FileJobs runner = requireNonNull(runners.get(job));
        if (GROWING.contains(job)) {
          seconds.add(job, TENTH, "", job.run(runner, tenth).nanos() / 1e9);
        }
        seconds.add(job, WHOLE, "", job.run(runner, whole).nanos() / 1e9);
      }
    }
    return seconds;
  }

  private static void tables(Report report, InputFiles whole, Figures seconds, Figures heap)
      throws IOException {
    report.note(whole.describe());
    ToDoubleFunction<Object> speed =
        job -> (double) whole.statements() / 1e6 / seconds.get(job, WHOLE);
    report.chart(
        "files",
        new Table("From file to file", jobs()).column("million statements a second", speed));
    report.add(
        new Table("From file to file", jobs())
            .column("million statements a second", speed)
            .column("seconds", job -> seconds.get(job, WHOLE))
            .column("seconds, a tenth", job -> seconds.get(job, TENTH))
            .column("heap MiB", job -> heap.get(job, WHOLE))
            .column("heap MiB, a tenth", job -> heap.get(job, TENTH)),
        "Jelly-JVM, Jena and " + Release.NAME + " make Jena nodes. The other rows make none.");
  }

  private static void targets(Report report, Figures seconds, Figures heap) {
    for (RdfSyntax syntax : SYNTAXES) {
      FileJob standalone = new FileJob(Way.STANDALONE, syntax);
      FileJob distributed = new FileJob(Way.DISTRIBUTED, syntax);
      double gain = seconds.ratio(new FileJob(Way.RELEASE, syntax), standalone, WHOLE);
      report.add(
          Target.atLeast(syntax == TURTLE ? 4 : 2, standalone.toString(), Release.NAME, gain));
      double kept = seconds.ratio(standalone, distributed, WHOLE);
      report.add(Target.atLeast(0.85, distributed.toString(), "the standalone worker", kept));
    }
    String against = "a tenth of the input";
    report.add(Target.atMost(11, "Time, worst file job", against, worstGrowth(seconds)));
    report.add(Target.atMost(HEAP_TOLERANCE, "Heap, worst file job", against, worstGrowth(heap)));
  }

  private static double worstGrowth(Figures figures) {
    return GROWING.stream()
        .mapToDouble(job -> figures.get(job, WHOLE) / figures.get(job, TENTH))
        .max()
        .orElseThrow();
  }
}
