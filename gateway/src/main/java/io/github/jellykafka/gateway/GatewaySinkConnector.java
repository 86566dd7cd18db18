package io.github.jellykafka.gateway;

import io.github.jellykafka.connect.PluginVersion;
import io.github.jellykafka.connect.Validation;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.Config;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.connector.Task;
import org.apache.kafka.connect.sink.SinkConnector;

/** Serves topics to Web and gRPC clients. Each task is a server of all the streams. */
public final class GatewaySinkConnector extends SinkConnector {
  private Map<String, String> settings = Map.of();

  @Override
  public ConfigDef config() {
    return SinkSettings.definition();
  }

  @Override
  public Config validate(Map<String, String> candidate) {
    return Validation.of(
        config(), candidate, report -> new SinkSettings(candidate).conflicts(report));
  }

  @Override
  public void start(Map<String, String> given) {
    settings = given;
  }

  @Override
  public Class<? extends Task> taskClass() {
    return GatewaySinkTask.class;
  }

  @Override
  public List<Map<String, String>> taskConfigs(int maxTasks) {
    return Collections.nCopies(maxTasks, settings);
  }

  @Override
  public void stop() {}

  @Override
  public String version() {
    return PluginVersion.get();
  }
}
