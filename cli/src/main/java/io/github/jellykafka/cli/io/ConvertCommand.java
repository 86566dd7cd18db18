package io.github.jellykafka.cli.io;

import io.github.jellykafka.rdf.RdfInput;
import io.github.jellykafka.rdf.RdfOutput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code jelly-kafka convert}. */
@Command(name = "convert", description = "Converts a file to another format, without Kafka.")
public final class ConvertCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "IN", description = "A file, or - for standard input.")
  private Path in = Path.of(Destination.STANDARD);

  @Parameters(index = "1", paramLabel = "OUT", description = "A file, or - for standard output.")
  private Path out = Path.of(Destination.STANDARD);

  @Option(
      names = "--strict",
      description = "Refuse the invalid IRIs, escapes and language tags that are otherwise read.")
  private boolean strict;

  @Mixin private final InputOptions inputOptions = new InputOptions();
  @Mixin private final OutputOptions outputOptions = new OutputOptions();

  @Override
  public Integer call() throws IOException {
    RdfInput input = inputOptions.inputFor(in).keepingLabels();
    try (Cleanup cleanup = new Cleanup()) {
      Destination destination = cleanup.open(() -> Destination.open(out));
      RdfOutput output = outputOptions.open(out, destination.stream());
      Documents.copy(strict ? input.strict() : input, in, output);
      output.close();
      destination.commit();
    }
    return 0;
  }
}
