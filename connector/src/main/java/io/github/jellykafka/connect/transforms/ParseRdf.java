package io.github.jellykafka.connect.transforms;

import io.github.jellykafka.connect.InputConfig;
import io.github.jellykafka.connect.ValueReader;
import java.util.Optional;
import java.util.function.Function;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.connector.ConnectRecord;

/**
 * Parses RDF text into statements. A source's transforms run before its converter, so this goes
 * first in a chain whose text needs the converter's input settings.
 */
public final class ParseRdf<R extends ConnectRecord<R>> extends Reshape<R> {
  @Override
  public ConfigDef config() {
    return InputConfig.definition();
  }

  @Override
  Function<R, Optional<R>> create(AbstractConfig config) {
    ValueReader reader = new ValueReader(new InputConfig(config.originals()));
    return record ->
        Optional.ofNullable(reader.read(record)).map(batch -> withStatements(record, batch));
  }
}
