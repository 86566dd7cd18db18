package io.github.jellykafka.connect;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.rdf.RdfException;
import io.github.jellykafka.rdf.RdfOutput;
import io.github.jellykafka.rdf.RdfSyntax;
import io.github.jellykafka.serde.PluginLoader;
import java.util.Map;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.errors.DataException;
import org.jspecify.annotations.Nullable;

/**
 * Hands a record to a sink as an RDF document. The record's headers still describe what was in the
 * topic, so the schema names the syntax, and says that the labels hold across records.
 */
final class TextValues {
  private static final String NAME = "io.github.jellykafka.Document";
  private static final String SYNTAX = "syntax";

  private final RdfSyntax syntax;
  private final Schema schema;

  TextValues(RdfSyntax syntax, boolean asBytes) {
    this.syntax = syntax;
    this.schema =
        SchemaBuilder.type(asBytes || !syntax.isText() ? Schema.Type.BYTES : Schema.Type.STRING)
            .name(NAME)
            .parameter(SYNTAX, syntax.id())
            .optional()
            .build();
  }

  /** The syntax of a value that this class made, or null for any other. */
  static @Nullable RdfSyntax syntaxOf(@Nullable Schema schema) {
    if (schema == null || !NAME.equals(schema.name())) {
      return null;
    }
    Map<String, String> parameters = schema.parameters();
    return parameters == null
        ? null
        : RdfSyntax.byName(parameters.getOrDefault(SYNTAX, "")).orElse(null);
  }

  Schema schema() {
    return schema;
  }

  SchemaAndValue toConnect(String topic, RdfBatch batch) {
    try {
      return new SchemaAndValue(
          schema,
          PluginLoader.<Object>call(
              () ->
                  schema.type() == Schema.Type.BYTES
                      ? RdfOutput.toBytes(syntax, batch)
                      : RdfOutput.toText(syntax, batch)));
    } catch (RdfException e) {
      throw new DataException("Topic " + topic + ": " + e.getMessage(), e);
    }
  }
}
