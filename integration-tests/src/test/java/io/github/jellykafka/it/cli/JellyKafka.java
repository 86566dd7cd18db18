package io.github.jellykafka.it.cli;

import io.github.jellykafka.cli.Main;
import io.github.jellykafka.cli.embedded.PropertiesFiles;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.it.Program;
import io.github.jellykafka.it.Project;
import io.github.jellykafka.it.Rdf;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.jena.riot.Lang;
import org.apache.jena.sparql.core.Quad;

/** Runs the command, and makes inputs for it. */
final class JellyKafka {
  static final Path SCRIPT = Project.root().resolve("bin/jelly-kafka");

  private JellyKafka() {}

  /** In this JVM, which is quick, for commands that need neither standard streams nor signals. */
  static Program.Result call(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int code =
        Main.commandLine()
            .setOut(new PrintWriter(out))
            .setErr(new PrintWriter(err))
            .execute(Program.words(arguments).toArray(String[]::new));
    return new Program.Result(code, out.toString(), err.toString());
  }

  /** The options for a topic of the shared broker. */
  static List<String> on(String topic) {
    return List.of("--bootstrap-server", Cluster.broker().bootstrapServers(), "--topic", topic);
  }

  /** N-Quads of readings, each with a blank node that the next reading refers to. */
  static String readings(int count) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < count; i++) {
      text.append(
          """
          _:r%1$d <https://example.org/vocabulary#sensor> <https://example.org/sensors/s%3$d> .
          _:r%1$d <https://example.org/vocabulary#value> "żółw %1$d"@pl <https://example.org/g> .
          _:r%1$d <https://example.org/vocabulary#next> _:r%2$d .
          """
              .formatted(i, i + 1, i % 7));
    }
    return text.toString();
  }

  static List<Quad> quads(String nquads) {
    return Rdf.parse(nquads, Lang.NQUADS);
  }

  static Path settingsFile(Path folder, Map<String, String> settings) {
    return PropertiesFiles.write(folder.resolve("client.properties"), settings);
  }
}
