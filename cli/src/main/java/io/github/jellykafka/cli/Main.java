package io.github.jellykafka.cli;

import io.github.jellykafka.cli.io.Cleanup;
import io.github.jellykafka.cli.io.ConvertCommand;
import io.github.jellykafka.cli.io.Explanation;
import io.github.jellykafka.cli.run.RunCommand;
import io.github.jellykafka.cli.topic.ConsumeCommand;
import io.github.jellykafka.cli.topic.InspectCommand;
import io.github.jellykafka.cli.topic.ProduceCommand;
import io.github.jellykafka.connect.PluginVersion;
import java.io.PrintWriter;
import java.util.Arrays;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point. Exits with 0 for success, 1 for a failure and 2 for wrong usage. */
@Command(
    name = "jelly-kafka",
    description = "Moves RDF through Apache Kafka as Jelly.",
    mixinStandardHelpOptions = true,
    sortOptions = false,
    usageHelpAutoWidth = true,
    scope = ScopeType.INHERIT,
    subcommands = {
      RunCommand.class,
      ConvertCommand.class,
      ProduceCommand.class,
      ConsumeCommand.class,
      InspectCommand.class
    })
public final class Main {
  private static final String VERBOSE = "--verbose";

  @Option(names = VERBOSE, scope = ScopeType.INHERIT, description = "Show logs and stack traces.")
  boolean verbose;

  private Main() {}

  public static void main(String[] args) {
    setLogLevels(Arrays.asList(args).contains(VERBOSE));
    System.exit(commandLine().execute(args));
  }

  /** The logger reads its levels once, before any argument is parsed. */
  static void setLogLevels(boolean verbose) {
    System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", verbose ? "info" : "off");
    System.setProperty(
        "org.slf4j.simpleLogger.log.io.github.jellykafka", verbose ? "info" : "warn");
  }

  /** The command, ready to execute in this JVM. */
  public static CommandLine commandLine() {
    Main main = new Main();
    CommandLine commandLine = new CommandLine(main);
    commandLine.getCommandSpec().version("jelly-kafka " + PluginVersion.get());
    commandLine.setParameterExceptionHandler(Main::wrongUsage);
    return commandLine.setExecutionExceptionHandler(
        (failure, failed, parsed) -> {
          if (main.verbose) {
            failure.printStackTrace(failed.getErr());
          }
          // After Ctrl-C, whatever fails does so because it is being shut down.
          if (!Cleanup.isExiting()) {
            failed.getErr().println("jelly-kafka: " + Explanation.of(failure));
          }
          failed.getErr().flush();
          return CommandLine.ExitCode.SOFTWARE;
        });
  }

  private static int wrongUsage(ParameterException mistake, String[] unused) {
    CommandLine command = mistake.getCommandLine();
    PrintWriter err = command.getErr();
    err.println("jelly-kafka: " + mistake.getMessage());
    UnmatchedArgumentException.printSuggestions(mistake, err);
    err.println("See " + command.getCommandSpec().qualifiedName() + " --help");
    err.flush();
    return CommandLine.ExitCode.USAGE;
  }
}
