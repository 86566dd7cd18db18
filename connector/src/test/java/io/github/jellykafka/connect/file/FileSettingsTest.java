package io.github.jellykafka.connect.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.connector.Connector;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileSettingsTest {
  @TempDir Path directory;

  @BeforeEach
  void writeFiles() throws IOException {
    for (String name :
        "a.nt|B.TTL.GZ|notes.txt|.hidden.nt|c.nt.part|x,y.nq|z[1].nq|sub/d.nt|.git/e.nt"
            .split("\\|", -1)) {
      Files.createDirectories(directory.resolve(name).getParent());
      Files.createFile(directory.resolve(name));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          DIR                      | auto   | B.TTL.GZ a.nt sub/d.nt x,y.nq z%5B1%5D.nq
          DIR                      | turtle | B.TTL.GZ a.nt notes.txt sub/d.nt x,y.nq z%5B1%5D.nq
          DIR/*.nt                 | auto   | a.nt
          DIR/**/*.nt              | auto   | a.nt sub/d.nt
          DIR/*/d.nt, DIR/{a,q}.nt | auto   | sub/d.nt a.nt
          DIR/x\\,y.nq             | auto   | x,y.nq
          DIR/z[1].nq              | auto   | z%5B1%5D.nq
          DIR/a.nt,DIR/sub/../a.nt | auto   | a.nt
          DIR/.hidden.nt           | auto   | .hidden.nt
          """)
  void selectsFiles(String files, String format, String expected) {
    Map<String, String> props =
        Map.of("topic", "t", "format", format, "files", files.replace("DIR", directory.toString()));
    assertThat(RdfFileSourceConnector.matchingFiles(props))
        .map(uri -> uri.substring(directory.toUri().toString().length()))
        .containsExactly(expected.split(" ", -1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          files=DIR/missing.nt                                              | files                 | matches no RDF file
          files=DIR/[a                                                      | files                 | Not a glob
          files.after.read=move;files.done.directory=DIR                    | files                 | moved to
          topic=a b                                                         | topic                 | letters
          format=csv                                                        | format                | nquads
          graph=<a:g>                                                       | graph                 | absolute IRI
          base.iri=data/                                                    | base.iri              | absolute IRI
          jsonld.contexts=https://example.org/c                             | jsonld.contexts       | URL=PATH
          record.max.bytes=2000000                                          | record.max.bytes      | max.request.size
          files.after.read=move                                             | files.after.read      | files.done.directory
          errors.tolerance=all;transforms=x                                 | errors.tolerance      | filtered
          errors.tolerance=ALL                                              | errors.tolerance      | Remove
          value.converter=StringConverter                                   | value.converter       | JellyConverter
          files=s3://bucket/dump.nt;files.watch=true                        | files                 | not a URL
          files=DIR,https://example.org/*.nt;files.after.read=delete        | files                 | not a URL
          files.wacth=true                                                  | files.wacth           | nearest is files.watch
          file.watch=true                                                   | file.watch            | nearest is files.watch
          grahp=a:g                                                         | grahp                 | nearest is graph
          files.error.directory=DIR/bad                                     | files.error.directory | set_aside
          """)
  void explainsBadSourceSettings(String settings, String setting, String advice) {
    assertThat(errors(new RdfFileSourceConnector(), "topic=t;files=DIR;" + settings).get(setting))
        .singleElement()
        .asString()
        .contains(advice);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          directory=DIR/a.nt/out          | directory        | not a directory
          directory=s3://bucket/out       | directory        | not a URL
          roll.size=10                    | roll.size        | nearest is roll.bytes
          compression=none                | consumer.override.isolation.level | =read_committed
          format=jsonld                   | format           | nquads
          compression=zip                 | compression      | gzip
          roll.bytes=0;roll.interval.ms=0 | roll.interval.ms | no file would appear
          """)
  void explainsBadSinkSettings(String settings, String setting, String advice) {
    assertThat(errors(new RdfFileSinkConnector(), "directory=DIR;" + settings).get(setting))
        .singleElement()
        .asString()
        .containsIgnoringCase(advice);
  }

  @Test
  void acceptsPathsThatAreStillToCome() {
    assertThat(errors(new RdfFileSourceConnector(), "topic=t;files=DIR/later;files.watch=true"))
        .isEmpty();
    assertThat(
            errors(
                new RdfFileSinkConnector(),
                "directory=DIR/new/out;format=NQuads;worker.isolation.level=read_committed"))
        .isEmpty();
  }

  @Test
  void checksOffsetsThatOperatorsWrite() {
    RdfFileSourceConnector source = new RdfFileSourceConnector();
    Map<String, String> file = Map.of("file", "file:///data/a.nt");
    assertThat(source.alterOffsets(Map.of(), Map.of(file, Map.of("statements", 5)))).isTrue();
    for (Map<String, ?> bad :
        List.of(Map.of("statements", -1), Map.of("line", 3), Map.of("done", "yes"))) {
      assertThatThrownBy(() -> source.alterOffsets(Map.of(), Map.of(file, bad)))
          .hasMessageContaining("Not a file offset");
    }
    assertThatThrownBy(
            () ->
                source.alterOffsets(Map.of(), Map.of(Map.of("file", "a.nt"), Map.of("done", true))))
        .hasMessageContaining("Not a file partition");
  }

  private Map<String, List<String>> errors(Connector connector, String settings) {
    Map<String, String> props = new HashMap<>();
    for (String setting : settings.replace("DIR", directory.toString()).split(";", -1)) {
      props.put(setting.split("=", 2)[0], setting.split("=", 2)[1]);
    }
    Map<String, List<String>> errors = new HashMap<>();
    connector.validate(props).configValues().stream()
        .filter(value -> !value.errorMessages().isEmpty())
        .forEach(value -> errors.put(value.name(), value.errorMessages()));
    return errors;
  }
}
