package io.github.jellykafka.benchmarks.connect;

import io.github.jellykafka.benchmarks.Setting;
import io.github.jellykafka.benchmarks.Suite;
import io.github.jellykafka.benchmarks.codec.Pass;
import io.github.jellykafka.benchmarks.data.Arrival;
import io.github.jellykafka.benchmarks.data.Corpus;
import io.github.jellykafka.benchmarks.data.Dataset;
import io.github.jellykafka.benchmarks.release.Release;
import io.github.jellykafka.benchmarks.release.Version;
import io.github.jellykafka.benchmarks.report.Figures;
import io.github.jellykafka.benchmarks.report.Report;
import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.rdf.Compression;
import io.github.jellykafka.rdf.RdfException;
import io.github.jellykafka.rdf.RdfOutput;
import io.github.jellykafka.rdf.RdfSyntax;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.jena.sparql.core.Quad;

/** What compressed files and RDF/XML cost to read: {@code convert} to Jelly, in this warm JVM. */
public final class InputsSuite implements Suite {
  private static final int STATEMENTS = 240_000;
  private static final int WARM_UP_ROUNDS = 2;
  private static final int ROUNDS = 3;
  private static final List<String> EXTENSIONS = List.of(".nt", ".nt.gz", ".nt.bz2", ".rdf");

  @Override
  public void run(Setting setting, Report report) throws IOException {
    List<Dataset> datasets = Dataset.withoutTripleTerms(setting.datasets());
    List<Quad> quads = Dataset.mixed(datasets, setting.scaled(STATEMENTS)).asTriples().quads();
    Map<String, Version> versions = new LinkedHashMap<>(Map.of("jelly-kafka", Version.current()));
    setting.release(report).ifPresent(it -> versions.put(Release.NAME, it.version()));
    Path folder = setting.folder("inputs");
    Figures speed = new Figures();
    for (String extension : EXTENSIONS) {
      Path input = folder.resolve("input" + extension);
      try {
        write(input, quads);
      } catch (RdfException e) {
        report.note("The data cannot be written as " + extension + ": " + e.getMessage());
        continue;
      }
      for (Map.Entry<String, Version> version : versions.entrySet()) {
        for (long nanos : measure(setting, version.getValue(), input, quads)) {
          speed.addRate(extension, version.getKey(), "", quads.size(), nanos);
        }
      }
    }
    report.add(
        speed.table("Million statements a second, by the input's extension"),
        "Jena parses RDF/XML, into nodes. On the other rows only " + Release.NAME + " makes them.");
  }

  private static void write(Path file, List<Quad> quads) throws IOException {
    String name = file.toString();
    try (RdfOutput output =
        RdfOutput.of(
            RdfSyntax.byFileName(name).orElseThrow(),
            Compression.byFileName(name).compress(InputFiles.open(file)))) {
      output.write(RdfBatch.of(quads));
    }
  }

  /** The nanoseconds of each round. */
  private static List<Long> measure(Setting setting, Version version, Path input, List<Quad> quads)
      throws IOException {
    Path output = input.resolveSibling("output.jelly");
    List<Long> times = new ArrayList<>();
    for (int round = -setting.rounds(WARM_UP_ROUNDS); round < setting.rounds(ROUNDS); round++) {
      long nanos = Pass.of(() -> version.convert(input, output)).nanos();
      if (round >= 0) {
        times.add(nanos);
      }
    }
    List<Quad> arrived = new ArrayList<>();
    Corpus.parse(output, arrived::add);
    Arrival.checkUnordered("convert of " + input.getFileName(), quads, arrived);
    return times;
  }
}
