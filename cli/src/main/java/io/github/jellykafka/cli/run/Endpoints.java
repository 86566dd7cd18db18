package io.github.jellykafka.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.jellykafka.cli.embedded.Store;
import io.github.jellykafka.cli.io.Cleanup;
import io.github.jellykafka.cli.io.Destination;
import io.github.jellykafka.cli.io.InputOptions;
import io.github.jellykafka.cli.io.OutputOptions;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options that name the two ends of a run. */
final class Endpoints {
  private static final String SAMPLE = "sample.trig";
  private static final Pattern GLOB = Pattern.compile("[*?\\[{]");

  @Parameters(
      paramLabel = "SOURCE",
      description = "RDF files, folders or globs. Default: a small sample.")
  private List<Path> files = new ArrayList<>();

  @Option(names = "--from-query", paramLabel = "URL", description = "Read a SPARQL endpoint.")
  private @Nullable String fromQuery;

  @Option(
      names = "--query-file",
      paramLabel = "FILE",
      description = "A CONSTRUCT or DESCRIBE for that endpoint. Default: export everything.")
  private @Nullable Path queryFile;

  @Option(names = "--to", paramLabel = "FILE", description = "Write a file.")
  private @Nullable Path toFile;

  @Option(names = "--to-update", paramLabel = "URL", description = "Load a store by SPARQL Update.")
  private @Nullable String toUpdate;

  @Option(
      names = "--to-graph-store",
      paramLabel = "URL",
      description = "Load a store by the Graph Store Protocol, which is faster.")
  private @Nullable String toGraphStore;

  @Option(
      names = "--graph",
      paramLabel = "IRI",
      description =
          "The graph for statements that have none. With --from-query, also the graph to read.")
  private @Nullable String graph;

  @Mixin private final InputOptions inputOptions = new InputOptions();
  @Mixin private final OutputOptions outputOptions = new OutputOptions();

  /** What is contradictory about the options, if anything. */
  @Nullable String contradiction() {
    if (Stream.of(toFile, toUpdate, toGraphStore).filter(Objects::nonNull).count() > 1) {
      return "Give only one of --to, --to-update and --to-graph-store";
    }
    if (fromQuery != null && !files.isEmpty()) {
      return "Give either files or --from-query";
    }
    if (queryFile != null && fromQuery == null) {
      return "--query-file needs --from-query";
    }
    if (toFile != null && toFile.toString().equals(Destination.STANDARD)) {
      return "--to needs a file; convert and consume can write to standard output";
    }
    return null;
  }

  /** Whether the user has named the store that the sink writes to. */
  boolean hasOwnStore() {
    return toUpdate != null || toGraphStore != null;
  }

  Source source(Path scratch) throws IOException {
    if (fromQuery != null) {
      return Source.endpoint(fromQuery, graph, queryFile == null ? null : queryIn(queryFile));
    }
    for (Path file : files) {
      if (!Files.exists(file) && !GLOB.matcher(file.toString()).find()) {
        throw new NoSuchFileException(file.toString());
      }
    }
    // A store's sink sets the graph itself, and so can send triples to a store that takes no quads.
    return Source.files(
        files.isEmpty() ? List.of(sample(scratch)) : files,
        inputOptions,
        toFile == null ? null : graph);
  }

  Target target(Path scratch, Cleanup cleanup) throws IOException {
    Path file = toFile;
    if (file != null) {
      Destination destination = cleanup.open(() -> Destination.open(file));
      return new FileTarget(file, outputOptions, destination, scratch.resolve("pieces"));
    }
    if (toUpdate != null) {
      return StoreTarget.update(toUpdate, graph);
    }
    if (toGraphStore != null) {
      return StoreTarget.graphStore(toGraphStore, graph);
    }
    return new EmbeddedTarget(cleanup.open(() -> new Store().start()), graph);
  }

  private static String queryIn(Path file) throws IOException {
    try {
      return Files.readString(file, UTF_8).replaceFirst("\\A\uFEFF", "");
    } catch (CharacterCodingException e) {
      throw new IOException(file + " is not in UTF-8", e);
    }
  }

  private static Path sample(Path scratch) throws IOException {
    Path copy = scratch.resolve(SAMPLE);
    try (InputStream in = requireNonNull(Endpoints.class.getResourceAsStream(SAMPLE))) {
      Files.copy(in, copy);
    }
    return copy;
  }
}
