package io.github.jellykafka.connect.sparql;

import io.github.jellykafka.connect.PluginVersion;
import io.github.jellykafka.connect.Validation;
import io.github.jellykafka.connect.sparql.sink.SparqlSinkConfig;
import io.github.jellykafka.connect.sparql.sink.SparqlSinkTask;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.common.config.Config;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.connector.Task;
import org.apache.kafka.connect.sink.SinkConnector;

/** Writes topics to a store with SPARQL Update or the Graph Store Protocol. */
public final class SparqlSinkConnector extends SinkConnector {
  private Map<String, String> settings = Map.of();

  @Override
  public String version() {
    return PluginVersion.get();
  }

  @Override
  public ConfigDef config() {
    return SparqlSinkConfig.definition();
  }

  @Override
  public Config validate(Map<String, String> candidate) {
    return Validation.of(
        config(), candidate, report -> new SparqlSinkConfig(candidate).conflicts().forEach(report));
  }

  @Override
  public void start(Map<String, String> given) {
    new SparqlSinkConfig(given).check();
    settings = given;
  }

  @Override
  public Class<? extends Task> taskClass() {
    return SparqlSinkTask.class;
  }

  @Override
  public List<Map<String, String>> taskConfigs(int maxTasks) {
    return IntStream.range(0, maxTasks).mapToObj(this::taskConfig).toList();
  }

  private Map<String, String> taskConfig(int task) {
    Map<String, String> config = new HashMap<>(settings);
    config.put(SparqlSinkConfig.TASK, Integer.toString(task));
    return config;
  }

  @Override
  public void stop() {}
}
