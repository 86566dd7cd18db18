package io.github.jellykafka.connect.transforms;

import io.github.jellykafka.codec.RdfBatch;
import io.github.jellykafka.codec.internal.terms.BlankNodes;
import io.github.jellykafka.functions.Construct;
import java.util.Optional;
import java.util.function.Function;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.Importance;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.sink.SinkRecord;

/** Replaces a record's statements with the result of a SPARQL CONSTRUCT. */
public final class SparqlConstruct<R extends ConnectRecord<R>> extends Reshape<R> {
  private static final String DROP_EMPTY = "drop.empty";

  @Override
  public ConfigDef config() {
    return Settings.withQuery(new ConfigDef(), "CONSTRUCT", Construct::new)
        .define(
            DROP_EMPTY,
            ConfigDef.Type.BOOLEAN,
            false,
            Importance.LOW,
            "Whether a record with an empty result is dropped. Otherwise it goes on, empty.");
  }

  @Override
  Function<R, Optional<R>> create(AbstractConfig config) {
    String query = config.getString(Settings.QUERY);
    Construct construct = new Construct(query, Settings.timeout(config));
    boolean dropEmpty = config.getBoolean(DROP_EMPTY);
    return record -> {
      RdfBatch result = construct.apply(statements(record), () -> scope(record, query));
      return dropEmpty && result.size() == 0
          ? Optional.empty()
          : Optional.of(withStatements(record, result));
    };
  }

  /** A sink may get a record again, and must then get the same blank nodes. */
  private static String scope(ConnectRecord<?> record, String query) {
    return record instanceof SinkRecord
        ? BlankNodes.scopeOf(place(record) + '\n' + query)
        : BlankNodes.freshScope();
  }
}
