package io.github.jellykafka.cli.run;

import io.github.jellykafka.cli.embedded.ConnectClient;
import io.github.jellykafka.cli.topic.Topic;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The gateway's sink connector, which serves the run's topic on loopback. */
final class WebGateway {
  private static final String ROLE = "gateway";

  private WebGateway() {}

  /** Returns, once it listens, a line that says where. */
  static String start(Connectors connectors, Topic topic, int port) {
    Map<String, String> settings = new HashMap<>();
    settings.put("connector.class", "io.github.jellykafka.gateway.GatewaySinkConnector");
    settings.put("topics", topic.name());
    settings.put("gateway.port", String.valueOf(port));
    topic
        .connection()
        .access()
        .forEach((key, value) -> settings.put("gateway.kafka." + key, value));
    connectors.create(ROLE, settings);
    connectors.watchUntil(
        Duration.ofMillis(100),
        () -> {
          List<ConnectClient.State> states = connectors.client().states(ROLE);
          return states.size() > 1 && states.get(1).state().equals("RUNNING");
        });
    return "The gateway is at http://127.0.0.1:%d/, and the data at http://127.0.0.1:%d/streams/%s?from=earliest"
        .formatted(port, port, topic.name());
  }
}
