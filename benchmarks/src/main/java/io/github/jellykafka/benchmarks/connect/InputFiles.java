package io.github.jellykafka.benchmarks.connect;

import eu.neverblink.jelly.convert.jena.JenaConverterFactory;
import eu.neverblink.jelly.convert.jena.riot.JellyFormatVariant;
import eu.neverblink.jelly.convert.jena.riot.JellyStreamWriter;
import io.github.jellykafka.benchmarks.Setting;
import io.github.jellykafka.benchmarks.data.Dataset;
import io.github.jellykafka.benchmarks.data.Fingerprint;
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
import java.util.List;
import java.util.function.IntFunction;
import org.apache.jena.riot.system.StreamRDF;
import org.apache.jena.sparql.core.Quad;

/** The same triples as a Jelly 1.1 file, written by Jelly-JVM, and as an N-Triples file. */
record InputFiles(Path jelly, Path text, Fingerprint.Value fingerprint) {
  private static final int BUFFER_BYTES = 1 << 16;

  /** Files of at least so many statements: an equal share from each dataset and its copies. */
  static InputFiles write(Setting setting, int statements) throws IOException {
    Path folder = setting.folder("input");
    Path jelly = folder.resolve("input.jelly");
    Path text = folder.resolve("input.nt");
    Fingerprint fingerprint = new Fingerprint();
    int share = (statements - 1) / setting.datasets().size() + 1;
    try (OutputStream jellyOut = open(jelly);
        OutputStream textOut = open(text);
        RdfOutput lines = RdfOutput.of(RdfSyntax.NTRIPLES, textOut)) {
      StreamRDF frames = jellyWriter(jellyOut);
      frames.start();
      for (Dataset dataset : setting.datasets()) {
        IntFunction<List<Quad>> copies = dataset.first(share).asTriples().copies();
        for (int left = share, number = 0; left > 0; number++) {
          Dataset copy = new Dataset(dataset.name(), copies.apply(number)).first(left);
          left -= copy.quads().size();
          lines.write(RdfBatch.of(copy.quads()));
          copy.quads().forEach(quad -> frames.triple(quad.asTriple()));
          copy.quads().forEach(fingerprint::statement);
        }
      }
      frames.finish();
    }
    flush(jelly);
    flush(text);
    return new InputFiles(jelly, text, fingerprint.value());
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
   * Copies both files and deletes the copies. A virtual machine's host takes back memory that lies
   * idle, and only a long job would otherwise pay for getting it again.
   */
  void warm() throws IOException {
    for (Path file : List.of(text, jelly)) {
      Files.delete(Files.copy(file, file.resolveSibling("copy")));
    }
  }

  Path in(RdfSyntax syntax) {
    return syntax == RdfSyntax.JELLY ? jelly : text;
  }

  long statements() {
    return fingerprint.statements();
  }

  /** Requires a file to hold these statements, and deletes it. */
  void checkAndDelete(Object contender, Path output) throws IOException {
    fingerprint.check(contender, output);
    Files.delete(output);
  }
}
