package io.github.jellykafka.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.benchmarks.report.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the command on a tiny input. It judges no figure: the suites check what arrives. */
class BenchmarkIT {
  private static final Path ROOT = Path.of(System.getProperty("project.root"));

  /** The others start more JVMs than a quick test can; -Dbenchmark.suites names any. */
  private static final String SUITES =
      System.getProperty(
          "benchmark.suites",
          "size,batches,codec,broker,latency,streams,convert,inputs,sparql,interfaces,"
              + "partitions,functions,filters");

  @TempDir Path folder;

  @Test
  void fillsThePage() throws IOException {
    Path data = Files.createDirectory(folder.resolve("my data"));
    String line =
"""
_:b%d <urn:x:p> <<( <urn:x:s%<d> <urn:x:q> "é %<d"@fr )>> <urn:x:g> .
<urn:x:s%<d> <http://www.w3.org/1999/02/22-rdf-syntax-ns#type> <urn:x:Thing> .""";
    Files.write(data.resolve("a.NQ"), IntStream.range(0, 100).mapToObj(line::formatted).toList());
    Files.writeString(data.resolve("notes.txt"), "not RDF");
    String blank =
        Files.readString(ROOT.resolve("docs/performance.md"))
            .replaceAll("(?s)(<!-- begin \\w+ -->).*?(<!-- end)", "$1\n$2");
    Path page = Files.writeString(folder.resolve("page.md"), blank);

    assertThat(run(data, "--suites=" + SUITES, "--update=" + page)).isZero();

    String filled = Files.readString(page);
    for (String suite : List.of(SUITES.split(","))) {
      assertThat(filled)
          .containsPattern("(?s)<!-- begin " + suite + " -->[^<]*\\d \\|\n[^<]*<!-- end")
          .contains("| `" + suite + "`");
    }
  }

  @Test
  void refusesAFolderWithoutRdfAndAnUnknownSuite() throws IOException {
    assertThat(run(folder, "--suites=size")).isOne();
    Files.writeString(folder.resolve("a.nt"), "<urn:x:s> <urn:x:p> <urn:x:o> .");
    assertThat(run(folder, "--suites=nonsense")).isOne();
  }

  @Test
  void saysWhyTheEarlierVersionIsLeftOut() throws IOException {
    Report report = new Report();
    try (Setting setting = new Setting(List.of(), List.of(), 1, 1, folder)) {
      assertThat(setting.release(report)).isEmpty();
    }
    assertThat(report.text()).contains("4aad296 are left out", "git history");
  }

  private static int run(Path data, String... options) {
    String[] usual = {"--checkout=" + ROOT, "--scale=0.002", "--effort=0.1", data.toString()};
    return Main.run(Stream.of(usual, options).flatMap(Stream::of).toArray(String[]::new));
  }
}
