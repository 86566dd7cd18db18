package io.github.jellykafka.benchmarks.connect;

import eu.neverblink.jelly.convert.jena.JenaConverterFactory;
import eu.neverblink.jelly.convert.jena.riot.JellyFormatVariant;
import eu.neverblink.jelly.convert.jena.riot.JellyStreamWriter;
import io.github.jellykafka.benchmarks.Setting;
import io.github.jellykafka.benchmarks.data.Dataset;
import io.github.jellykafka.benchmarks.data.Fingerprint;
import io.github.jellykafka.benchmarks.data.Namespaces;
import io.github.jellykafka.benchmarks.formats.JellyJvm;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.rdf.RdfOutput;
import io.github.jellykafka.rdf.RdfSyntax;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.zip.CRC32C;
import org.apache.commons.io.FileUtils;
import org.apache.jena.graph.Node;
import org.apache.jena.riot.system.StreamRDF;
import org.apache.jena.sparql.core.Quad;

/**
 * The same triples as a Jelly 1.1 file, written by Jelly-JVM, as N-Triples and as Turtle.
 *
 * @param checked the outputs that have been found to hold them
 */
record InputFiles(
    Path jelly, Path text, Path turtle, Fingerprint.Value fingerprint, Set<Output> checked) {
  private static final int BUFFER_BYTES = 1 << 16;

  record Output(long bytes, long checksum, Node graph) {}

  /** Files of at least so many statements: an equal share from each dataset and its copies. */
  static InputFiles write(Setting setting, List<Dataset> datasets, int statements)
      throws IOException {
    Path folder = setting.folder("input");
    Path jelly = folder.resolve("input.jelly");
    Path text = folder.resolve("input.nt");
    Path turtle = folder.resolve("input.ttl");
    Fingerprint fingerprint = new Fingerprint(Quad.defaultGraphIRI);
    int share = (statements - 1) / datasets.size() + 1;
    try (OutputStream jellyOut = open(jelly);
        RdfOutput lines = RdfOutput.of(RdfSyntax.NTRIPLES, open(text));
        RdfOutput blocks = RdfOutput.of(RdfSyntax.TURTLE, open(turtle))) {
      StreamRDF frames = jellyWriter(jellyOut);
      frames.start();
      for (Dataset dataset : datasets) {
        Map<String, String> prefixes = Namespaces.commonIn(dataset.first(share));
        IntFunction<List<Quad>> copies = dataset.first(share).asTriples().copies();
        for (int left = share, number = 0; left > 0; number++) {
          Dataset copy = new Dataset(dataset.name(), copies.apply(number)).first(left);
          left -= copy.quads().size();
          lines.write(RdfBatch.of(copy.quads()));
          blocks.write(RdfBatch.of(copy.quads(), prefixes));
          copy.quads().forEach(quad -> frames.triple(quad.asTriple()));
          copy.quads().forEach(fingerprint::statement);
        }
      }
      frames.finish();
    }
    flush(jelly);
    flush(text);
    flush(turtle);
    return new InputFiles(jelly, text, turtle, fingerprint.value(), new HashSet<>());
  }

  /** Jelly-JVM's own file writer, with the tables of its preset for large files. */
  static StreamRDF jellyWriter(OutputStream out) {
    var options = new JellyJvm(true, false, 0, 4000, 150, 32).options();
    return JellyStreamWriter.create(
        JenaConverterFactory.getInstance(),
        JellyFormatVariant.builder().options(options).build(),
        out);
  }

  static OutputStream open(Path file) throws IOException {
    return new BufferedOutputStream(Files.newOutputStream(file), BUFFER_BYTES);
  }

  /** So that the system does not write the file back while something is being timed. */
  private static void flush(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
      channel.force(false);
    }
  }

  /**
   * Copies two of the files and deletes the copies. A virtual machine's host takes back memory that
   * lies idle, and only a long job would otherwise pay for getting it again.
   */
  void warm() throws IOException {
    for (Path file : List.of(text, jelly)) {
      Files.delete(Files.copy(file, file.resolveSibling("copy")));
    }
  }

  Path in(RdfSyntax syntax) {
    return switch (syntax) {
      case JELLY -> jelly;
      case TURTLE -> turtle;
      default -> text;
    };
  }

  long statements() {
    return fingerprint.statements();
  }

  String describe() throws IOException {
    return String.format(
        Locale.ROOT,
        "The whole input is %,d statements: %,d MB of Jelly, %,d MB of N-Triples or %,d MB of Turtle.",
        statements(),
        Files.size(jelly) / 1_000_000,
        Files.size(text) / 1_000_000,
        Files.size(turtle) / 1_000_000);
  }

  /** Requires a file to hold these statements, and deletes it. */
  void checkAndDelete(Object contender, Path output) throws IOException {
    checkAndDelete(contender, output, Quad.defaultGraphIRI);
  }

  /** The same for another graph. Bytes that have passed before are not parsed again. */
  void checkAndDelete(Object contender, Path output, Node graph) throws IOException {
    long checksum = FileUtils.checksum(output.toFile(), new CRC32C()).getValue();
    if (checked.add(new Output(Files.size(output), checksum, graph))) {
      fingerprint.check(contender, output, graph);
    }
    Files.delete(output);
  }
}
