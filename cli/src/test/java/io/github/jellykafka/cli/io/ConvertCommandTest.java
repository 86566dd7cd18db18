package io.github.jellykafka.cli.io;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.cli.Main;
import io.github.jellykafka.codec.FrameDecoder;
import io.github.jellykafka.codec.internal.records.Frames;
import io.github.jellykafka.rdf.RdfSyntax;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;
import org.apache.jena.riot.RDFDataMgr;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ConvertCommandTest {
  private static final String TURTLE =
      """
      PREFIX : <https://example.org/>
      :s :p [ :q "żółw"@pl, 01, "a\\r\\nb" ], _:x . _:x :p _:x .
      """;

  private final StringWriter err = new StringWriter();

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void goesThroughEveryFormatAndBack(RdfSyntax syntax) throws IOException {
    String middle = "in the middle." + syntax.extension() + ".GZ";
    write("in.ttl", TURTLE);

    assertThat(convert("in.ttl", middle)).as("%s", err).isZero();
    assertThat(convert(middle, "out.nt")).as("%s", err).isZero();

    assertThat(
            RDFDataMgr.loadGraph(folder.resolve("out.nt").toString())
                .isIsomorphicWith(RDFDataMgr.loadGraph(folder.resolve("in.ttl").toString())))
        .isTrue();
  }

  @Test
  void writesTheJellyVersionThatIsAskedFor() throws IOException {
    write("in.ttl", TURTLE);

    convert("in.ttl", "new.jelly");
    convert("in.ttl", "old.jelly", "--jelly-version=1.1");

    assertThat(versionTagOf("new.jelly")).isEqualTo(3);
    assertThat(versionTagOf("old.jelly")).isBetween(1, 2);
    assertThat(convert("in.ttl", "x.jelly", "--jelly-version=2")).isEqualTo(2);
  }

  @Test
  void aFailureLeavesTheOldFileAndNothingElse() throws IOException {
    write("in.nq", "<a:s> <a:p> <a:o> .\n".repeat(30_000) + "<a:s> <a:p> <a:o> <a:g> .\n<a:s> .\n");
    write("out.nq", "old");

    assertThat(convert("in.nq", "out.nq")).isOne();

    assertThat(err.toString()).contains("in.nq: line 30002").doesNotContain("Exception");
    assertThat(folder.resolve("out.nq")).hasContent("old");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("in.nq", "out.nq");
  }

  @Test
  void neverFlattensNamedGraphs() throws IOException {
    write("in.nq", "<a:s> <a:p> <a:o> <a:g> .");

    assertThat(convert("in.nq", "out.ttl")).isOne();

    assertThat(err.toString()).contains("cannot hold the named graph a:g");
    assertThat(folder.resolve("out.ttl")).doesNotExist();
  }

  @Test
  void replacesItsOwnInputThroughALinkAndKeepsItPrivate() throws IOException {
    Path real = write("real.nt", "<a:s>   <a:p>   _:b1 .");
    Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-------"));
    Files.createSymbolicLink(folder.resolve("link.nt"), real);

    assertThat(convert("link.nt", "link.nt")).isZero();

    assertThat(real).hasContent("<a:s> <a:p> _:b1 .");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
        .isEqualTo("rw-------");
  }

  @Test
  void optionsStandInForExtensionsAndTheBase() throws IOException {
    write("in.txt", "<s> <p> <o> .");

    assertThat(convert("in.txt", "out.nt")).isOne();
    assertThat(err.toString()).contains("--input-format");
    assertThat(convert("in.txt", "out", "--input-format=Turtle", "--format=nt", "--base=http://e/"))
        .isZero();

    assertThat(folder.resolve("out")).hasContent("<http://e/s> <http://e/p> <http://e/o> .");
  }

  private int versionTagOf(String name) throws IOException {
    FrameDecoder decoder = new FrameDecoder("");
    Frames.of(Files.readAllBytes(folder.resolve(name))).forEach(decoder::decode);
    return decoder.options().version();
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  @Test
  void refusesAnInvalidIriOnlyOnRequest() throws IOException {
    Files.writeString(folder.resolve("odd.ttl"), "<a:{s}> <a:p> 1 .");
    assertThat(convert("odd.ttl", "out.nt")).as("%s", err).isZero();
    assertThat(convert("odd.ttl", "out.nt", "--strict")).isOne();
    assertThat(err.toString()).contains("line 1, column 1", "%7B");
  }

  private int convert(String in, String out, String... options) {
    Stream<String> files =
        Stream.of("convert", folder.resolve(in).toString(), folder.resolve(out).toString());
    return Main.commandLine()
        .setErr(new PrintWriter(err))
        .execute(Stream.concat(files, Stream.of(options)).toArray(String[]::new));
  }
}
