package io.github.jellykafka.console;

import io.github.jellykafka.connect.RecordLimits;
import io.github.jellykafka.rdf.RdfSyntax;
import java.util.Map;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.Importance;
import org.apache.kafka.common.config.ConfigDef.Range;
import org.apache.kafka.common.config.ConfigException;
import org.jspecify.annotations.Nullable;

/** The properties of the console formatter and reader, besides those of the serde. */
public final class ConsoleConfig {
  private static final String FORMAT = "format";
  private static final String PRINT_POSITION = "print.position";
  private static final String BASE = "base.iri";

  private final AbstractConfig values;

  ConsoleConfig(Map<String, ?> properties) {
    values = new AbstractConfig(definition(), properties, false);
  }

  public static ConfigDef definition() {
    return new ConfigDef()
        .define(
            FORMAT,
            ConfigDef.Type.STRING,
            RdfSyntax.NQUADS.id(),
            Importance.HIGH,
            "The syntax in which the formatter prints each record, or that of the reader's input.")
        .define(
            PRINT_POSITION,
            ConfigDef.Type.BOOLEAN,
            false,
            Importance.LOW,
            "Whether the formatter prints a `#` line with partition and offset before each record.")
        .define(
            BASE,
            ConfigDef.Type.STRING,
            null,
            Importance.LOW,
            "The reader's base for relative IRIs.")
        .define(
            RecordLimits.STATEMENTS,
            ConfigDef.Type.INT,
            1000,
            Range.atLeast(1),
            Importance.LOW,
            "The most statements that the reader puts into a record.")
        .define(
            RecordLimits.BYTES,
            ConfigDef.Type.INT,
            1_000_000,
            Range.atLeast(1024),
            Importance.LOW,
            "The largest record that the reader makes. Raise the producer's `max.request.size` and"
                + " the topic's `max.message.bytes` with it.");
  }

  RdfSyntax syntax() {
    String name = values.getString(FORMAT);
    return RdfSyntax.byName(name)
        .orElseThrow(() -> new ConfigException(FORMAT, name, "Use one of " + RdfSyntax.ids()));
  }

  boolean printsPosition() {
    return values.getBoolean(PRINT_POSITION);
  }

  @Nullable String base() {
    return values.getString(BASE);
  }

  RecordLimits recordLimits() {
    return new RecordLimits(
        values.getInt(RecordLimits.STATEMENTS), values.getInt(RecordLimits.BYTES));
  }
}
