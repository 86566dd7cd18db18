package io.github.jellykafka.connect.transforms;

import io.github.jellykafka.functions.IriTemplate;
import io.github.jellykafka.functions.JsonMapping;
import java.util.Optional;
import java.util.function.Function;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.Importance;
import org.apache.kafka.connect.connector.ConnectRecord;

/** Turns JSON text, a struct or a map into statements, with a JSON-LD context. */
public final class JsonToRdf<R extends ConnectRecord<R>> extends Reshape<R> {
  private static final String CONTEXT = "context";
  private static final String FILE = "context.file";
  private static final String SUBJECT = "subject";
  // Connect takes "type" for itself.
  private static final String TYPE = "subject.type";

  @Override
  public ConfigDef config() {
    return new ConfigDef()
        .define(
            CONTEXT,
            ConfigDef.Type.STRING,
            null,
            Settings.acceptedBy(JsonMapping::new, "a JSON-LD context"),
            Importance.HIGH,
            "The JSON-LD context, as JSON. Fields that it does not map are left out. Set either"
                + " this or `context.file`.")
        .define(
            FILE,
            ConfigDef.Type.STRING,
            null,
            Importance.HIGH,
            "A file on the worker with the context. It is read when the task starts.")
        .define(
            SUBJECT,
            ConfigDef.Type.STRING,
            null,
            Settings.acceptedBy(IriTemplate::new, "an IRI template"),
            Importance.MEDIUM,
            "The IRI of each top-level object, filled in from its fields, as in"
                + " `https://example.org/sensor/{id}`. Unset, it is the field that the context maps"
                + " to `@id`, or else a blank node.")
        .define(
            TYPE,
            ConfigDef.Type.STRING,
            null,
            Importance.MEDIUM,
            "A class for each top-level object: an IRI, or a term of the context.");
  }

  @Override
  Function<R, Optional<R>> create(AbstractConfig config) {
    JsonMapping mapping = mapping(config);
    return record ->
        Optional.of(
            withStatements(
                record, mapping.apply(ConnectJson.toText(record.valueSchema(), record.value()))));
  }

  private static JsonMapping mapping(AbstractConfig config) {
    JsonMapping mapping =
        new JsonMapping(
            Settings.isFirstOf(config, CONTEXT, FILE)
                ? config.getString(CONTEXT)
                : Settings.readFile(config, FILE));
    if (config.getString(SUBJECT) != null) {
      mapping = mapping.withSubject(config.getString(SUBJECT));
    }
    return config.getString(TYPE) == null ? mapping : mapping.withType(config.getString(TYPE));
  }
}
