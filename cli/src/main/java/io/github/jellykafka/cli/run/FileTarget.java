package io.github.jellykafka.cli.run;

import io.github.jellykafka.cli.io.Destination;
import io.github.jellykafka.cli.io.Documents;
import io.github.jellykafka.cli.io.OutputOptions;
import io.github.jellykafka.codec.JellyOptions;
import io.github.jellykafka.connect.file.RdfFileSinkConnector;
import io.github.jellykafka.rdf.Compression;
import io.github.jellykafka.rdf.RdfInput;
import io.github.jellykafka.rdf.RdfOutput;
import io.github.jellykafka.rdf.RdfSyntax;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** One file, put together from the pieces that the file sink writes. */
final class FileTarget implements Target {
  private final Path file;
  private final OutputOptions options;
  private final Destination destination;
  private final Path pieces;
  private final RdfSyntax pieceSyntax;
  private final ConnectorSettings sink;

  /** Whether the sink writes the file's own format, in pieces that are valid end to end. */
  private final boolean joinable;

  FileTarget(Path file, OutputOptions options, Destination destination, Path pieces)
      throws IOException {
    this.file = file;
    this.options = options;
    this.destination = destination;
    this.pieces = Files.createDirectories(pieces);
    RdfSyntax syntax = options.syntaxFor(file);
    joinable =
        switch (syntax) {
          case NQUADS, NTRIPLES, TRIG, TURTLE -> true;
          case JELLY -> options.jelly().equals(JellyOptions.columns());
          default -> false;
        };
    pieceSyntax = joinable ? syntax : RdfSyntax.JELLY;
    Compression compression = joinable ? Compression.byFileName(file.toString()) : Compression.NONE;
    sink =
        new ConnectorSettings(new RdfFileSinkConnector())
            .with("directory", pieces.toString())
            .with("format", pieceSyntax.id())
            .with("compression", compression.id())
            .with("roll.idle.ms", "300");
  }

  @Override
  public ConnectorSettings sink() {
    return sink;
  }

  @Override
  public void finish(PrintWriter out) throws IOException {
    List<Path> written;
    try (Stream<Path> entries = Files.list(pieces)) {
      written = entries.filter(Files::isRegularFile).sorted().toList();
    }
    if (joinable && !written.isEmpty()) {
      for (Path piece : written) {
        Files.copy(piece, destination.stream());
      }
    } else {
      RdfOutput output = options.open(file, destination.stream());
      for (Path piece : written) {
        Documents.copy(RdfInput.of(pieceSyntax).keepingLabels(), piece, output);
      }
      output.close();
    }
    destination.commit();
    out.println("Wrote " + file + ".");
  }
}
