package io.github.jellykafka.rdf;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.jellykafka.codec.internal.wire.Utf8;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Random;
import java.util.regex.Pattern;

/** Jazzer's target for the parser of N-Triples, N-Quads, Turtle and TriG. */
public final class ParserFuzzer {
  private static final Pattern POSITION = Pattern.compile("line \\d+, column \\d+: ");

  /**
   * What Jena reads and the grammars forbid: {@code []} as a statement, and a triple term as one,
   * which Jena drops without a word.
   */
  private static final Pattern ONLY_JENA_READS =
      Pattern.compile("predicate but found ('[.}]|the end of the text)|subject but found '<<\\(");

  private ParserFuzzer() {}

  /** Writes the first inputs into the folder that the argument names. */
  public static void main(String[] arguments) throws IOException {
    Path folder = Files.createDirectories(Path.of(arguments[0]));
    Random random = new Random(1);
    for (int i = 0; i < 200; i++) {
      RdfSyntax syntax = RandomDocuments.SYNTAXES[i % RandomDocuments.SYNTAXES.length];
      Files.writeString(folder.resolve("seed-" + i), new RandomDocuments(random, syntax).next(1));
    }
  }

  public static void fuzzerTestOneInput(byte[] document) {
    for (RdfSyntax syntax : RandomDocuments.SYNTAXES) {
      check(syntax, document);
    }
  }

  /** Raises an error unless the document is read as Jena reads it, or refused with a position. */
  static Parsed check(RdfSyntax syntax, byte[] document) {
    String text = new String(document, UTF_8);
    Parsed ours = Parsed.byUs(syntax, new ByteArrayInputStream(document));
    require(ours.error == null || POSITION.matcher(ours.error).lookingAt(), ours, text);
    Parsed trickled = Parsed.byUs(syntax, Parsed.trickle(document, new Random(1), 7));
    require(ours.hasSameContent(trickled), trickled, text);
    require(Objects.equals(position(ours), position(trickled)), trickled, text);
    // Jena has no limit on nesting, and takes a byte order mark within a document for a letter.
    boolean comparable =
        !String.valueOf(ours.error).contains("deeper than the limit") && text.indexOf('\uFEFF') < 0;
    if (comparable && Utf8.isValid(document, 0, document.length)) {
      Parsed jena = Parsed.byJena(syntax, text);
      boolean agreed =
          ours.error == null
              ? ours.hasSameContent(jena)
              : ONLY_JENA_READS.matcher(ours.error).find();
      require(jena.error != null || agreed, ours, text);
    }
    return ours;
  }

  private static String position(Parsed parsed) {
    return parsed.error == null ? "" : parsed.error.substring(0, parsed.error.indexOf(':'));
  }

  private static void require(boolean condition, Parsed parsed, String text) {
    if (!condition) {
      throw new AssertionError("Misread, with the error " + parsed.error + ":\n" + text);
    }
  }
}
