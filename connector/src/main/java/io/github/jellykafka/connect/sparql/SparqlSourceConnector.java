package io.github.jellykafka.connect.sparql;

import io.github.jellykafka.connect.PluginVersion;
import io.github.jellykafka.connect.Validation;
import io.github.jellykafka.connect.sparql.source.Position;
import io.github.jellykafka.connect.sparql.source.SparqlSourceConfig;
import io.github.jellykafka.connect.sparql.source.SparqlSourceTask;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.Config;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.connector.Task;
import org.apache.kafka.connect.source.SourceConnector;

/** Exports a store, or the result of a CONSTRUCT or DESCRIBE, once or on an interval. */
public final class SparqlSourceConnector extends SourceConnector {
  private Map<String, String> settings = Map.of();

  @Override
  public String version() {
    return PluginVersion.get();
  }

  @Override
  public ConfigDef config() {
    return SparqlSourceConfig.definition();
  }

  @Override
  public Config validate(Map<String, String> candidate) {
    return Validation.of(
        config(),
        candidate,
        report -> new SparqlSourceConfig(candidate).conflicts().forEach(report));
  }

  @Override
  public void start(Map<String, String> given) {
    new SparqlSourceConfig(given).check();
    settings = given;
  }

  @Override
  public Class<? extends Task> taskClass() {
    return SparqlSourceTask.class;
  }

  /** One task, whatever the maximum: there is one query to run. */
  @Override
  public List<Map<String, String>> taskConfigs(int maxTasks) {
    return List.of(settings);
  }

  @Override
  public boolean alterOffsets(
      Map<String, String> connectorSettings, Map<Map<String, ?>, Map<String, ?>> offsets) {
    offsets.values().forEach(Position::of);
    return true;
  }

  @Override
  public void stop() {}
}
