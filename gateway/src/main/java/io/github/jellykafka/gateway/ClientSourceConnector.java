package io.github.jellykafka.gateway;

import io.github.jellykafka.connect.PluginVersion;
import io.github.jellykafka.connect.Validation;
import io.github.jellykafka.gateway.model.Settings;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.kafka.common.config.Config;
import org.apache.kafka.connect.source.SourceConnector;

/** What the connectors that take RDF from clients have in common. */
abstract class ClientSourceConnector extends SourceConnector {
  private final Function<Map<String, String>, Settings> parser;
  private final int mostTasks;
  private Map<String, String> settings = Map.of();

  ClientSourceConnector(Function<Map<String, String>, Settings> parser, int mostTasks) {
    this.parser = parser;
    this.mostTasks = mostTasks;
  }

  @Override
  public String version() {
    return PluginVersion.get();
  }

  @Override
  public void start(Map<String, String> given) {
    settings = given;
  }

  @Override
  public List<Map<String, String>> taskConfigs(int maxTasks) {
    return Collections.nCopies(Math.min(maxTasks, mostTasks), settings);
  }

  @Override
  public Config validate(Map<String, String> candidate) {
    return Validation.of(config(), candidate, report -> parser.apply(candidate).conflicts(report));
  }

  @Override
  public void stop() {}
}
