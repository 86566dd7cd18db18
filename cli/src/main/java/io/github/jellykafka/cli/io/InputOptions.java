package io.github.jellykafka.cli.io;

import io.github.jellykafka.rdf.RdfInput;
import io.github.jellykafka.rdf.RdfSyntax;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how to read documents. */
public final class InputOptions {
  private static final String FORMAT = "--input-format";

  @Option(
      names = FORMAT,
      paramLabel = "FORMAT",
      converter = SyntaxName.class,
      completionCandidates = SyntaxName.class,
      description = "The input's format, if not the one that its extension names.")
  private @Nullable RdfSyntax syntax;

  @Option(names = "--base", paramLabel = "IRI", description = "The base of relative IRIs.")
  private @Nullable String base;

  public @Nullable RdfSyntax syntax() {
    return syntax;
  }

  public @Nullable String base() {
    return base;
  }

  public RdfInput inputFor(Path file) {
    return RdfInput.of(SyntaxName.resolve(syntax, file, FORMAT)).withBase(base);
  }
}
