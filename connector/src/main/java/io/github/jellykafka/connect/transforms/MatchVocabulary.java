package io.github.jellykafka.connect.transforms;

import io.github.jellykafka.functions.VocabularyFilter;
import java.util.function.Function;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.Importance;
import org.apache.kafka.connect.connector.ConnectRecord;

/** Matches a record that uses an IRI of a vocabulary. */
public final class MatchVocabulary<R extends ConnectRecord<R>> extends Match<R> {
  private static final String PREFIXES = "prefixes";

  @Override
  public ConfigDef config() {
    return contentDefinition()
        .define(
            PREFIXES,
            ConfigDef.Type.LIST,
            Importance.HIGH,
            "IRI prefixes. A record matches if a subject, predicate, object or graph starts with"
                + " one of them.");
  }

  @Override
  Function<R, Boolean> create(AbstractConfig config) {
    return onContent(config, new VocabularyFilter(config.getList(PREFIXES)));
  }
}
