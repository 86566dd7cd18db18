package io.github.jellykafka.connect;

import io.github.jellykafka.rdf.RdfException;
import io.github.jellykafka.rdf.RdfInput;
import io.github.jellykafka.rdf.RdfSyntax;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.Importance;
import org.apache.kafka.common.config.ConfigException;
import org.jspecify.annotations.Nullable;

/** How a value that is RDF text is parsed. */
public final class InputConfig {
  public static final String FORMAT = "input.format";
  public static final String BASE = "input.base.iri";
  public static final String CONTEXTS = "input.jsonld.contexts";

  private final @Nullable RdfSyntax syntax;
  private final @Nullable String base;
  private final Map<String, Path> contexts;

  public InputConfig(Map<String, ?> settings) {
    AbstractConfig config = new AbstractConfig(definition(), settings, false);
    String format = config.getString(FORMAT);
    syntax = format == null ? null : syntax(FORMAT, format);
    base = config.getString(BASE);
    contexts = contextCopies(CONTEXTS, config.getList(CONTEXTS), Path::of);
    try {
      parser(RdfSyntax.TURTLE);
    } catch (RdfException e) {
      throw new ConfigException(BASE, base, e.getMessage());
    }
  }

  public static ConfigDef definition() {
    return addTo(new ConfigDef());
  }

  static ConfigDef addTo(ConfigDef definition) {
    return definition
        .define(
            FORMAT,
            ConfigDef.Type.STRING,
            null,
            ConfigDef.LambdaValidator.with(
                (name, value) -> {
                  if (value != null) {
                    syntax(name, (String) value);
                  }
                },
                () -> RdfSyntax.ids().toString()),
            Importance.MEDIUM,
            "The syntax of a value whose Content-Type header names none. Unset, bytes are Jelly and"
                + " a string is TriG, which includes Turtle and N-Triples. Bytes that are Jelly"
                + " are read as Jelly in any case.")
        .define(
            BASE,
            ConfigDef.Type.STRING,
            null,
            Importance.LOW,
            "The base of relative IRIs in RDF text. Without a base, a relative IRI is an error.")
        .define(
            CONTEXTS,
            ConfigDef.Type.LIST,
            List.of(),
            Importance.LOW,
            "The JSON-LD contexts that records may name, each as URL=PATH, where the file is a copy"
                + " on the worker. Parsing loads nothing else.");
  }

  /** Reads a setting that lists local copies of JSON-LD contexts as URL=PATH. */
  public static Map<String, Path> contextCopies(
      String setting, List<String> entries, Function<String, Path> toPath) {
    Map<String, Path> copies = new HashMap<>();
    for (String entry : entries) {
      // A URL may hold an equals sign; a file's name seldom does.
      int split = entry.lastIndexOf('=');
      Path copy = split < 1 ? null : toPath.apply(entry.substring(split + 1).strip());
      if (copy == null || !Files.isRegularFile(copy) || !Files.isReadable(copy)) {
        throw new ConfigException(setting, entry, "Expected URL=PATH, with a readable file");
      }
      copies.put(entry.substring(0, split).strip(), copy);
    }
    return copies;
  }

  static RdfSyntax syntax(String setting, String name) {
    return RdfSyntax.byName(name)
        .orElseThrow(
            () -> new ConfigException(setting, name, "Expected one of " + RdfSyntax.ids()));
  }

  @Nullable RdfSyntax syntax() {
    return syntax;
  }

  RdfInput parser(RdfSyntax of) {
    return RdfInput.of(of).withBase(base).withContexts(contexts);
  }
}
