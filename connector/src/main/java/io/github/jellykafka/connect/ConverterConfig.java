package io.github.jellykafka.connect;

import io.github.jellykafka.rdf.RdfSyntax;
import io.github.jellykafka.serde.JellyConfig;
import io.github.jellykafka.serde.UnknownSettings;
import java.util.Map;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.Importance;
import org.jspecify.annotations.Nullable;

/** The converter's settings: the serde's, those for parsing text, and what sinks are handed. */
final class ConverterConfig extends AbstractConfig {
  static final String OUTPUT_FORMAT = "output.format";
  static final String OUTPUT_BYTES = "output.bytes";

  private static final String STATEMENTS = "statements";

  ConverterConfig(Map<String, ?> settings) {
    super(definition(), settings, false);
    // The serde checks its own.
    UnknownSettings.refuse(settings, definition(), "jelly.");
  }

  static ConfigDef definition() {
    return InputConfig.addTo(new ConfigDef(JellyConfig.definition()))
        .define(
            OUTPUT_FORMAT,
            ConfigDef.Type.STRING,
            STATEMENTS,
            ConfigDef.LambdaValidator.with(
                (name, value) -> outputSyntax(String.valueOf(value)),
                () -> STATEMENTS + " or " + RdfSyntax.ids()),
            Importance.MEDIUM,
            "What a sink is handed: `statements`, an array of statement structs, or a document in"
                + " this syntax. The plugin's own sinks are fastest with `statements`. Topics are"
                + " always written as Jelly.")
        .define(
            OUTPUT_BYTES,
            ConfigDef.Type.BOOLEAN,
            false,
            Importance.LOW,
            "Whether a sink is handed a text document as UTF-8 bytes rather than as a string.");
  }

  /** Null if sinks are handed statements. */
  @Nullable TextValues textOutput() {
    RdfSyntax syntax = outputSyntax(getString(OUTPUT_FORMAT));
    return syntax == null ? null : new TextValues(syntax, outputsBytes());
  }

  boolean outputsBytes() {
    return getBoolean(OUTPUT_BYTES);
  }

  private static @Nullable RdfSyntax outputSyntax(String name) {
    return name.equalsIgnoreCase(STATEMENTS) ? null : InputConfig.syntax(OUTPUT_FORMAT, name);
  }
}
