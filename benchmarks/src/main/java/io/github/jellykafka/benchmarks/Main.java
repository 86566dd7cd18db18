package io.github.jellykafka.benchmarks;

import static java.util.Objects.requireNonNull;

import io.github.jellykafka.benchmarks.codec.BatchesSuite;
import io.github.jellykafka.benchmarks.codec.CodecSuite;
import io.github.jellykafka.benchmarks.codec.InterfacesSuite;
import io.github.jellykafka.benchmarks.codec.JmhSuite;
import io.github.jellykafka.benchmarks.codec.PartitionsSuite;
import io.github.jellykafka.benchmarks.codec.SizeSuite;
import io.github.jellykafka.benchmarks.connect.ConvertSuite;
import io.github.jellykafka.benchmarks.connect.FilesSuite;
import io.github.jellykafka.benchmarks.connect.InputsSuite;
import io.github.jellykafka.benchmarks.connect.SparqlSuite;
import io.github.jellykafka.benchmarks.connect.TransformsSuite;
import io.github.jellykafka.benchmarks.data.Corpus;
import io.github.jellykafka.benchmarks.data.Dataset;
import io.github.jellykafka.benchmarks.gateway.DelaySuite;
import io.github.jellykafka.benchmarks.gateway.FanOutSuite;
import io.github.jellykafka.benchmarks.inflight.FilterCostSuite;
import io.github.jellykafka.benchmarks.inflight.FunctionsSuite;
import io.github.jellykafka.benchmarks.kafka.BrokerSuite;
import io.github.jellykafka.benchmarks.kafka.LatencySuite;
import io.github.jellykafka.benchmarks.kafka.LinkSuite;
import io.github.jellykafka.benchmarks.kafka.StreamsSuite;
import io.github.jellykafka.benchmarks.report.Page;
import io.github.jellykafka.benchmarks.report.Report;
import io.github.jellykafka.benchmarks.report.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The benchmark command. */
@Command(
    name = "benchmark",
    sortOptions = false,
    showDefaultValues = true,
    description = "Measures jelly-kafka beside its peers. docs/performance.md gives the method.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public final class Main implements Callable<Integer> {
  private static final Map<String, Suite> SUITES = suites();

  @Parameters(paramLabel = "DIRECTORY", description = "A directory of RDF files.")
  Path directory;

  @Option(
      names = "--suites",
      split = ",",
      paramLabel = "NAME",
      showDefaultValue = CommandLine.Help.Visibility.ALWAYS,
      description = "The suites to run.")
  List<String> suites = List.copyOf(SUITES.keySet());

  @Option(names = "--datasets", paramLabel = "REGEX", description = "The files to take, by name.")
  Pattern datasetNames = Pattern.compile(".*");

  @Option(names = "--statements", paramLabel = "N", description = "The most to take from a file.")
  int statements = 300_000;

  @Option(
      names = "--effort",
      paramLabel = "FACTOR",
      description = "Multiplies the rounds. More take longer, and give steadier figures.")
  double effort = 1;

  @Option(
      names = "--scale",
      paramLabel = "FACTOR",
      description = "Multiplies the lengths of the streams and files that are made from the data.")
  double scale = 1;

  @Option(
      names = "--update",
      paramLabel = "PAGE",
      description = "Rewrites the tables and charts of this page, such as docs/performance.md.")
  @Nullable Path update;

  @Option(names = "--checkout", hidden = true, required = true)
  Path checkout;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  public static void main(String[] arguments) {
    System.exit(run(arguments));
  }

  /** Returns 0 if every suite ran and all data arrived, whether or not targets were met. */
  static int run(String... arguments) {
    return new CommandLine(new Main())
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> {
              command.getErr().println("benchmark: " + failure);
              return 1;
            })
        .execute(arguments);
  }

  private static Map<String, Suite> suites() {
    Map<String, Suite> suites = new LinkedHashMap<>();
    suites.put("size", new SizeSuite());
    suites.put("batches", new BatchesSuite());
    suites.put("codec", new CodecSuite());
    suites.put("jmh", new JmhSuite());
    suites.put("broker", new BrokerSuite());
    suites.put("link", new LinkSuite());
    suites.put("latency", new LatencySuite());
    suites.put("streams", new StreamsSuite());
    suites.put("files", new FilesSuite());
    suites.put("convert", new ConvertSuite());
    suites.put("inputs", new InputsSuite());
    suites.put("transforms", new TransformsSuite());
    suites.put("sparql", new SparqlSuite());
    suites.put("interfaces", new InterfacesSuite());
    suites.put("partitions", new PartitionsSuite());
    suites.put("functions", new FunctionsSuite());
    suites.put("filters", new FilterCostSuite());
    suites.put("subscribers", new FanOutSuite());
    suites.put("delays", new DelaySuite());
    suites.put("profile", new ProfileSuite());
    return suites;
  }

  @Override
  public Integer call() throws IOException {
    checkOptions();
    List<Path> files =
        Corpus.filesIn(directory).stream()
            .filter(file -> datasetNames.matcher(Corpus.nameOf(file)).find())
            .toList();
    if (files.isEmpty() || files.stream().map(Corpus::nameOf).distinct().count() < files.size()) {
      throw new IOException(directory + " must hold RDF files that differ before the first dot");
    }
    List<Dataset> datasets = new ArrayList<>();
    for (Path file : files) {
      datasets.add(Corpus.read(file, statements));
    }
    try (Setting setting = new Setting(files, datasets, scale, effort, checkout)) {
      // So that Ctrl-C leaves no gigabytes behind.
      Runtime.getRuntime().addShutdownHook(new Thread(setting::close));
      return runSuites(setting);
    }
  }

  private void checkOptions() throws IOException {
    if (statements <= 0 || scale <= 0 || effort <= 0) {
      throw new IllegalArgumentException("--statements, --scale and --effort must be above 0");
    }
    for (String name : suites) {
      if (!SUITES.containsKey(name)) {
        throw new IllegalArgumentException("No suite is named " + name + "; see --help");
      }
      if (update != null) {
        new Page(update).check(name);
      }
    }
  }

  private int runSuites(Setting setting) throws IOException {
    List<Target> targets = new ArrayList<>();
    List<String> failed = new ArrayList<>();
    for (String name : suites) {
      System.out.println("## " + name + "\n");
      setting.settle();
      long start = System.nanoTime();
      Report report = new Report();
      try {
        requireNonNull(SUITES.get(name)).run(setting, report);
      } catch (Exception e) {
        // The other suites take minutes, and their results still stand.
        e.printStackTrace(System.err);
        failed.add(name);
        continue;
      } finally {
        setting.endSuite();
      }
      long seconds = Duration.ofNanos(System.nanoTime() - start).toSeconds();
      System.out.println(report.text() + "\n(" + seconds + " s)\n");
      targets.addAll(report.targets());
      if (update != null) {
        new Page(update).update(name, report, seconds, input(setting), Machine.describe());
      }
    }
    System.out.println("## targets\n\n" + Report.verdicts(targets));
    failed.forEach(name -> System.err.println("benchmark: the suite " + name + " FAILED"));
    return failed.isEmpty() ? 0 : 1;
  }

  private String input(Setting setting) {
    return String.format(
        Locale.ROOT,
        "%d datasets, %,d statements, scale %s, effort %s",
        setting.datasets().size(),
        setting.datasets().stream().mapToLong(dataset -> dataset.quads().size()).sum(),
        scale,
        effort);
  }
}
