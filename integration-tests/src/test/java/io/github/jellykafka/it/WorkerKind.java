package io.github.jellykafka.it;

import io.github.jellykafka.cli.embedded.Worker;
import java.util.Map;

/** The two distributed workers that users run. They call a task in different ways. */
public enum WorkerKind {
  /** Kafka's defaults, string keys, and the three converter lines of the README. */
  STOCK,
  /** The example in {@code config/}, whose sources write in transactions. */
  EXACTLY_ONCE;

  /** The kind for this run of the tests; see {@link OnBothWorkers}. */
  public static WorkerKind current() {
    return valueOf(System.getProperty("worker.kind", EXACTLY_ONCE.name()));
  }

  Map<String, String> settings() {
    if (this == EXACTLY_ONCE) {
      return Worker.Mode.DISTRIBUTED.exampleSettings();
    }
    return Map.of(
        "key.converter", "org.apache.kafka.connect.storage.StringConverter",
        "value.converter", "io.github.jellykafka.connect.JellyConverter",
        "value.converter.jelly.tables.topic", "jelly-tables",
        // The tests' cluster has one broker.
        "config.storage.replication.factor", "1",
        "offset.storage.replication.factor", "1",
        "status.storage.replication.factor", "1");
  }
}
