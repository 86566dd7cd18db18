package io.github.jellykafka.it.install;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.it.Project;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each Java example in the manual is part of a source file of the build, or compiles alone. */
class JavaExamplesTest {
  private static final Pattern EXAMPLE = Pattern.compile("(?ms)^ *```java\\R(.*?)^ *```");
  private static final Pattern PUBLIC_TYPE =
      Pattern.compile("(?m)^public (?:\\w+ )*?(?:class|record|interface|enum) (\\w+)");

  @TempDir Path folder;

  @Test
  void everyExampleCompiles() throws IOException {
    StringBuilder sources = new StringBuilder();
    for (Path file : files(Project.root(), "(?!.*/target/).*/src/(main|test)/java/.*\\.java")) {
      sources.append(code(Files.readString(file)));
    }
    List<Path> pages = new ArrayList<>(files(Project.root().resolve("docs"), ".*\\.md"));
    pages.addAll(files(Project.root(), "/README\\.md"));
    assertThat(pages).isNotEmpty();

    SoftAssertions softly = new SoftAssertions();
    for (Path page : pages) {
      for (String example :
          EXAMPLE.matcher(Files.readString(page)).results().map(r -> r.group(1)).toList()) {
        if (sources.indexOf(code(example)) < 0) {
          softly.assertThat(compilerErrors(example)).as("%s:%n%s", page, example).isEmpty();
        }
      }
    }
    softly.assertAll();
  }

  @Test
  void anExampleThatMisusesTheLibraryIsCaught() throws IOException {
    String example = "public class A { int n = io.github.jellykafka.codec.Limits.%s; }";

    assertThat(compilerErrors(example.formatted("NAMES"))).isEmpty();
    assertThat(compilerErrors(example.formatted("NO_SUCH_FIELD"))).contains("NO_SUCH_FIELD");
  }

  private String compilerErrors(String example) throws IOException {
    Matcher type = PUBLIC_TYPE.matcher(example);
    Path file = folder.resolve((type.find() ? type.group(1) : "Example") + ".java");
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    String[] arguments = {
      "-proc:none",
      "-encoding",
      "UTF-8",
      "-d",
      folder.toString(),
      Files.writeString(file, example).toString()
    };
    int code = ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments);
    return code == 0 ? "" : errors.toString(StandardCharsets.UTF_8);
  }

  /** Without imports and white space, which a page may lay out differently. */
  private static String code(String text) {
    return text.lines()
        .filter(line -> !line.strip().startsWith("import "))
        .collect(joining())
        .replaceAll("\\s", "");
  }

  private static List<Path> files(Path root, String pattern) throws IOException {
    try (Stream<Path> all = Files.walk(root)) {
      return all.filter(file -> ("/" + root.relativize(file)).matches(pattern)).toList();
    }
  }
}
