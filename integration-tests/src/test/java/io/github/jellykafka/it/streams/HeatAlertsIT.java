package io.github.jellykafka.it.streams;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.jellykafka.cli.embedded.ChildJvm;
import io.github.jellykafka.examples.HeatAlerts;
import io.github.jellykafka.it.Cluster;
import io.github.jellykafka.it.Topics;
import io.github.jellykafka.serde.JellyDeserializer;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class HeatAlertsIT {
  private static final int READINGS = 300;

  private final Topics topics = Topics.shared();

  @Test
  void theExampleRunsAsAProgram() {
    topics.createNamed("observations", 2, Map.of());
    // The alerts bear the readings' times, which retention would count from.
    topics.createNamed("heat-alerts", 2, Map.of("retention.ms", "-1"));
    topics.send(Readings.dependent("observations", "jelly-tables", READINGS));
    Map<String, Set<String>> expected = new HashMap<>();
    for (int n = 0; n < READINGS; n++) {
      if (20 + n % 13 > 30) {
        expected
            .computeIfAbsent(
                "http://example.org/sensor" + n % 5 + "@" + n / 60, k -> new HashSet<>())
            .add(Instant.ofEpochSecond(n).toString());
      }
    }
    try (ChildJvm program = Cluster.newJvm(HeatAlerts.class, Cluster.broker().bootstrapServers())) {
      Cluster.await()
          .untilAsserted(
              () -> {
                program.checkAlive();
                assertThat(latestAlerts()).isEqualTo(expected);
              });
    }
  }

  private Map<String, Set<String>> latestAlerts() {
    Map<String, Set<String>> latest = new HashMap<>();
    var reader = new JellyDeserializer(Readings.settings("jelly-tables"));
    for (var record : topics.read("heat-alerts", reader)) {
      latest.put(
          new String(record.key(), UTF_8) + "@" + record.timestamp() / 60_000,
          record.value().quads().stream()
              .map(quad -> quad.getObject().getLiteralLexicalForm())
              .collect(Collectors.toSet()));
    }
    return latest;
  }
}
