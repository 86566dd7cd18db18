package io.github.jellykafka.connect.transforms;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.connect.RdfValues;
import io.github.jellykafka.functions.Grouping;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.Importance;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Schema;

/** Sets a record's key to its subject or its graph. An empty record keeps its key. */
public final class KeyBy<R extends ConnectRecord<R>> extends Reshape<R> {
  private static final String BY = "by";

  @Override
  public ConfigDef config() {
    return new ConfigDef()
        .define(
            BY,
            ConfigDef.Type.STRING,
            "subject",
            ConfigDef.CaseInsensitiveValidString.in("subject", "graph"),
            Importance.HIGH,
            "`subject`: the first subject that is an IRI. `graph`: the record's one graph, or `default`"
                + " for the default graph; a record with several is an error.");
  }

  @Override
  Function<R, Optional<R>> create(AbstractConfig config) {
    Grouping grouping = Grouping.valueOf(config.getString(BY).toUpperCase(Locale.ROOT));
    return record -> {
      RdfBatch batch = statements(record);
      return Optional.of(
          batch.size() == 0
              ? withStatements(record, batch)
              : RdfValues.newRecord(
                  record, Schema.OPTIONAL_STRING_SCHEMA, grouping.keyOf(batch), batch));
    };
  }
}
