package io.github.jellykafka.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Converts a few statements from format to format, only to load the classes that {@code convert}
 * needs. The launcher has the JVM archive those, and later commands then start from the archive.
 */
final class Rehearsal {
  private static final String TURTLE =
      """
      PREFIX : <https://example.org/>
      :thing a :Thing ; :name "thing"@en, "a\\tthing" ; :size 1, 1.5 ; :part [ :next :other ] .
      """;
  private static final List<String> EXTENSIONS =
      List.of("nt", "jelly", "nq.gz", "trig", "rdf", "ttl");

  private Rehearsal() {}

  /** The argument is a folder for its files. */
  public static void main(String[] args) throws IOException {
    Main.setLogLevels(false);
    Path input = Files.writeString(Path.of(args[0], "first.ttl"), TURTLE);
    for (String extension : EXTENSIONS) {
      Path output = input.resolveSibling("next." + extension);
      if (Main.commandLine().execute("convert", input.toString(), output.toString()) != 0) {
        System.exit(1);
      }
      input = output;
    }
  }
}
