package io.github.jellykafka.connect.transforms;

import io.github.jellykafka.functions.AskFilter;
import java.util.function.Function;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.connector.ConnectRecord;

/** Matches a record for which a SPARQL ASK is true. */
public final class MatchAsk<R extends ConnectRecord<R>> extends Match<R> {
  @Override
  public ConfigDef config() {
    return Settings.withQuery(contentDefinition(), "ASK", AskFilter::new);
  }

  @Override
  Function<R, Boolean> create(AbstractConfig config) {
    return onContent(
        config, new AskFilter(config.getString(Settings.QUERY), Settings.timeout(config)));
  }
}
