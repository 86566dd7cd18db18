package io.github.jellykafka.cli.io;

import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.rdf.Compression;
import io.github.jellykafka.rdf.RdfOutput;
import io.github.jellykafka.rdf.RdfSyntax;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that say how to write a document. */
public final class OutputOptions {
  private static final String FORMAT = "--format";

  @Option(
      names = FORMAT,
      paramLabel = "FORMAT",
      converter = SyntaxName.class,
      completionCandidates = SyntaxName.class,
      description =
          "The output's format, if not the one that its extension names:"
              + " ${COMPLETION-CANDIDATES}.")
  private @Nullable RdfSyntax syntax;

  @Option(
      names = "--jelly-version",
      paramLabel = "VERSION",
      converter = Version.class,
      description = "The version of Jelly output: 1.2 (default), or 1.1 for older readers.")
  private JellyOptions jelly = JellyOptions.columns();

  static final class Version implements ITypeConverter<JellyOptions> {
    @Override
    public JellyOptions convert(String version) {
      return switch (version) {
        case "1.2" -> JellyOptions.columns();
        case "1.1" -> JellyOptions.rows();
        default -> throw new TypeConversionException("expected 1.2 or 1.1");
      };
    }
  }

  /** The syntax for a file. For standard output it is N-Quads unless another is chosen. */
  public RdfSyntax syntaxFor(Path file) {
    return syntax == null && file.toString().equals(Destination.STANDARD)
        ? RdfSyntax.NQUADS
        : SyntaxName.resolve(syntax, file, FORMAT);
  }

  public JellyOptions jelly() {
    return jelly;
  }

  /** A document on a stream, in the syntax and compression for a file of this name. */
  public RdfOutput open(Path file, OutputStream stream) throws IOException {
    return RdfOutput.of(
        syntaxFor(file), Compression.byFileName(file.toString()).compress(stream), jelly);
  }
}
