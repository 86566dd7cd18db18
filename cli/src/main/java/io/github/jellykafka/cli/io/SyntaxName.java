package io.github.jellykafka.cli.io;

import io.github.jellykafka.rdf.RdfSyntax;
import java.nio.file.Path;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the name of a syntax in an option, and lists the names for the help. */
public final class SyntaxName implements ITypeConverter<RdfSyntax>, Iterable<String> {

  /** The syntax that the user chose, or else the one that the file's name stands for. */
  static RdfSyntax resolve(@Nullable RdfSyntax chosen, Path file, String option) {
    if (chosen != null) {
      return chosen;
    }
    return RdfSyntax.byFileName(file.toString())
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "The name %s does not show a format. Give %s with one of: %s"
                        .formatted(file, option, String.join(", ", RdfSyntax.ids()))));
  }

  @Override
  public RdfSyntax convert(String name) {
    return RdfSyntax.byName(name)
        .orElseThrow(() -> new TypeConversionException("expected one of " + RdfSyntax.ids()));
  }

  @Override
  public Iterator<String> iterator() {
    return RdfSyntax.ids().iterator();
  }
}
