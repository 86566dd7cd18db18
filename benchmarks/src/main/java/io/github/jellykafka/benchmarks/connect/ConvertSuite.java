package io.github.jellykafka.benchmarks.connect;

import static io.github.jellykafka.rdf.RdfSyntax.NTRIPLES;
import static io.github.jellykafka.rdf.RdfSyntax.TURTLE;

import io.github.jellykafka.benchmarks.Program;
import io.github.jellykafka.benchmarks.Setting;
import io.github.jellykafka.benchmarks.Suite;
import io.github.jellykafka.benchmarks.data.Dataset;
import io.github.jellykafka.benchmarks.release.Release;
import io.github.jellykafka.benchmarks.report.Figures;
import io.github.jellykafka.benchmarks.report.Report;
import io.github.jellykafka.benchmarks.report.Target;
import io.github.jellykafka.rdf.RdfSyntax;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Whole commands that write N-Triples, started as a user starts them. */
public final class ConvertSuite implements Suite {
  private static final int STATEMENTS = 10_000_000;
  private static final int ROUNDS = 2;
  private static final int START_STATEMENTS = 10;
  private static final int START_ROUNDS = 5;
  private static final double START_SECONDS = 0.5;
  private static final List<RdfSyntax> SYNTAXES = List.of(NTRIPLES, TURTLE);
  private static final String OURS = "jelly-kafka convert";
  private static final String SERDI = "serdi";

  @FunctionalInterface
  private interface Conversion {
    void run(RdfSyntax syntax, Path input, Path output) throws IOException;
  }

  private record Command(String name, Conversion conversion) {
    static Command launcher(String name, Path home) {
      return new Command(
          name,
          (syntax, input, output) ->
              Program.run(home.resolve("bin/jelly-kafka"), "convert", input, output));
    }

    double seconds(InputFiles input, RdfSyntax syntax) throws IOException {
      Path output = input.in(syntax).resolveSibling("output.nt");
      input.warm();
      long start = System.nanoTime();
      conversion.run(syntax, input.in(syntax), output);
      double seconds = (System.nanoTime() - start) / 1e9;
      input.checkAndDelete(name, output);
      return seconds;
    }
  }

  @Override
  public void run(Setting setting, Report report) throws IOException {
    List<Dataset> datasets = Dataset.withoutTripleTerms(setting.datasets());
    List<Command> commands = new ArrayList<>(List.of(Command.launcher(OURS, setting.checkout())));
    serdi(report).ifPresent(commands::add);
    List<Command> starters = new ArrayList<>(commands);
    setting
        .release(report)
        .ifPresent(it -> starters.add(Command.launcher(Release.NAME, it.home())));

    InputFiles few = InputFiles.write(setting, datasets.subList(0, 1), START_STATEMENTS);
    // The first run archives its classes in the background, while the long input is written.
    measure(starters, few, 1);
    InputFiles many = InputFiles.write(setting, datasets, setting.scaled(STATEMENTS));
    Figures start = measure(starters, few, setting.rounds(START_ROUNDS));
    Figures whole = measure(commands, many, setting.rounds(ROUNDS));

    report.note(many.describe());
    report.add(whole.table("Seconds for the whole input, by its syntax"), Report.NO_NODES);
    report.add(
        start.table("Seconds for ten statements"), "Only " + Release.NAME + " makes Jena nodes.");
    for (RdfSyntax syntax : SYNTAXES) {
      String from = syntax.id();
      String what = "convert, from " + from;
      report.add(Target.atLeast(2, what, SERDI, whole.ratio(SERDI, OURS, from)));
      double share = start.get(OURS, from) / START_SECONDS;
      report.add(
          Target.atMost(1, "Time of " + what + ", ten statements", START_SECONDS + " s", share));
    }
  }

  private static Figures measure(List<Command> commands, InputFiles input, int rounds)
      throws IOException {
    Figures seconds = new Figures();
    for (int round = 0; round < rounds; round++) {
      for (RdfSyntax syntax : SYNTAXES) {
        for (Command command : Setting.inTurn(commands, round)) {
          seconds.add(command.name(), syntax.id(), "", command.seconds(input, syntax));
        }
      }
    }
    return seconds;
  }

  /** With its fastest options: bulk output, and IRIs kept in full. */
  private static Optional<Command> serdi(Report report) {
    try {
      Program.run(SERDI, "-v");
    } catch (IOException e) {
      report.note("serdi is left out. Install Debian's package of that name. " + e.getMessage());
      return Optional.empty();
    }
    return Optional.of(
        new Command(
            SERDI,
            (syntax, input, output) ->
                Program.runInto(
                    Redirect.to(output.toFile()),
                    SERDI,
                    "-b",
                    "-f",
                    "-i",
                    syntax.id(),
                    "-o",
                    "ntriples",
                    input)));
  }
}
